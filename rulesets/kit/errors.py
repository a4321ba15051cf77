"""The two ways a ruleset says no. Each carries a sentence meant for the person."""


class Refused(Exception):
    """The rules do not allow this command now. Nothing has changed."""


class Unreadable(ValueError):
    """A file or a typed value cannot be understood."""
