"""What the macros in templates/kit draw."""

from msgspec import Struct


class Slot(Struct):
    name: str
    initiative: int | None
    friendly: bool
    active: bool
    note: str


class Order(Struct):
    round: int | None
    slots: list[Slot]
    verdict: str


class Gauge(Struct):
    key: str
    label: str
    value: int
    maximum: int
    marks: tuple[int, ...] = ()


class Tag(Struct):
    label: str
    text: str
