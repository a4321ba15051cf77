"""Half-finished actions as plain data: a stack of named steps, and the question that holds it up."""

from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from rulesets.kit.forms import Choice
from rulesets.kit.reading import as_data

Packed = dict[str, Any]


class BaseStep(Struct, omit_defaults=True, tag_field="step"):
    """A step's tag is saved with the encounter, so renaming one takes a migration.

    Each ruleset derives its own base class and gives that a fresh `registry`.
    """

    registry: ClassVar[dict[str, Any]]

    def pack(self) -> Packed:
        packed: Packed = as_data(self)
        return packed

    @classmethod
    def unpack(cls, packed: Packed) -> Any:
        if packed["step"] not in cls.registry:
            cls.registry.update({str(kind.__struct_config__.tag): kind for kind in cls.__subclasses__()})
        return msgspec.convert(packed, cls.registry[packed["step"]])


def packed(*steps: BaseStep) -> tuple[Packed, ...]:
    return tuple(step.pack() for step in steps)


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A question that play waits on. Where it can be declined, that is the last choice."""

    id: str
    topic: str
    unit: str
    text: str
    choices: tuple[Choice, ...]
    owner: str = ""
    """The one seat it is meant for; blank when it goes to all who run the unit."""
