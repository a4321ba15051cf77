"""What a seat can ask for in a skirmish. Tags and fields are part of the saved log and of the socket protocol."""

from rulesets.kit.commands import Answer, Begin, Command, Picks, SetOrder
from rulesets.kit.squares import Square


class Act(Command, frozen=True, tag="act"):
    """Take an option. `turn` and `origin` are what its author counted on; a GM's tool has neither."""

    option: str
    picks: Picks = {}
    turn: str = ""
    origin: Square | None = None


class EndTurn(Command, frozen=True, tag="end_turn"):
    turn: str


FromClient = Act | EndTurn | Answer | SetOrder | Begin
