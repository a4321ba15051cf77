"""Telling apart combatants that come in under one name."""

from collections.abc import Container
from itertools import count


def unused_name(name: str, taken: Container[str], *, hidden: bool) -> str:
    """A hidden foe is lettered, so that no gap in the numbers gives it away."""
    if hidden:
        names = (f"{name} {chr(ord('A') + n % 26) * (1 + n // 26)}" for n in count())
    else:
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in names if candidate not in taken)
