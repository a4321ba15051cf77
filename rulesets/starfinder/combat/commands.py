"""What a seat can ask for. Tags and fields are part of the saved log and of the socket protocol."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulesets.kit.contract import Piece
from rulesets.kit.squares import Square
from rulesets.starfinder.settings import HouseRules

Order = Literal["ask", "always", "never"]
ORDERS: tuple[Order, ...] = ("ask", "always", "never")


class Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Act(Command, frozen=True, tag="act"):
    """Take an option. `turn`, `origin` and `pp` are what its author counted on."""

    option: str
    picks: Annotated[dict[str, str], Meta(max_length=80)] = {}
    turn: str = ""
    origin: Square | None = None
    pp: int = 0
    then_done: bool = False


class Pilot(Command, frozen=True, tag="pilot"):
    """Grant the mech an action, or take an unspent one back."""

    turn: str
    piloting: bool = True


class Release(Command, frozen=True, tag="release"):
    turn: str
    released: bool = True


class Done(Command, frozen=True, tag="done"):
    turn: str
    done: bool = True


class Join(Command, frozen=True, tag="join"):
    """Join a proposed full action; with `go`, carry it out as well."""

    turn: str
    proposer: str
    text: str
    go: bool = True


class BackOut(Command, frozen=True, tag="back_out"):
    """Leave a joint action, or withdraw a described one."""

    turn: str


class Return(Command, frozen=True, tag="return"):
    """A player whose seat was marked away is back."""


class Answer(Command, frozen=True, tag="answer"):
    prompt: str
    choice: str


class SetOrder(Command, frozen=True, tag="set_order"):
    unit: str
    topic: str
    order: Order


class Begin(Command, frozen=True, tag="begin"):
    pass


class EndTurn(Command, frozen=True, tag="end_turn"):
    turn: str


class Decline(Command, frozen=True, tag="decline"):
    """The GM turns down a described action."""

    turn: str
    seat: str


class Enter(Command, frozen=True, tag="enter"):
    pieces: tuple[Piece, ...]


class SetRules(Command, frozen=True, tag="set_rules"):
    rules: HouseRules


FromClient = Act | Return | Pilot | Release | Done | Join | BackOut | Answer | SetOrder | Begin | EndTurn | Decline
