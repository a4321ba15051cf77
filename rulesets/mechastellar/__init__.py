"""MechaStellar 1.0: a miniatures skirmish on an open table."""
