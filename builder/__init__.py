"""A campaign's mechs, their crews, and the GM's own foes."""
