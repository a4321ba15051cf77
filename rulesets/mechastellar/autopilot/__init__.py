"""Plays any unit through the same plans that a person fills in, knowing only what is on the table."""
