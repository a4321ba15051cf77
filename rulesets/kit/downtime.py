"""What a ruleset says about work done between fights."""

from typing import Any

from msgspec import Struct

from rulesets.kit.events import Event


class Job(Struct, frozen=True):
    """Something that can be done to a machine. While a choice is open, its alternatives are the only jobs."""

    key: str
    label: str
    detail: str
    why_not: str = ""
    needs_worker: bool = True
    for_gm: bool = False


class Machine(Struct, frozen=True):
    """A design as drawn and as last built, and the condition it is in. All three are the ruleset's JSON."""

    drawn: dict[str, Any]
    built: dict[str, Any]
    condition: dict[str, Any]
    settings: dict[str, Any] = {}
    """The campaign's."""


class Work(Struct, frozen=True):
    machine: Machine
    events: list[Event]
    minutes: int = 0
    cost: int = 0


def duration(minutes: int) -> str:
    parts = zip((minutes // 1440, minutes // 60 % 24, minutes % 60), ("day", "hour", "minute"), strict=True)
    return " ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in parts if count) or "no time"
