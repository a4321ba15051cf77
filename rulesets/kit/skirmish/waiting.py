"""Who may answer the open prompt, and how each seat is shown it."""

from typing import Any

from rulesets.kit.commands import Answer
from rulesets.kit.contract import GM, Button, Question, Seat
from rulesets.kit.skirmish.state import Skirmish, U
from rulesets.kit.steps import NO

DESCRIBED = "described"


def addressee(fight: Skirmish[U]) -> U | None:
    """The player it is put to. With none it is the GM's alone, and secret. The GM may answer any."""
    prompt = fight.prompt
    return fight.player(fight.units[prompt.unit]) if prompt and prompt.owner != GM else None


def awaited(fight: Skirmish[Any], seat: Seat) -> str:
    """The seat that the table waits on. An offline player's question passes to the GM."""
    player = addressee(fight)
    return player.id if player and not seat.is_offline(player.id) else GM


def waiting_text(fight: Skirmish[Any], seat: Seat) -> str:
    key = awaited(fight, seat)
    return f"Waiting for {'the GM' if key == GM else fight.units[key].name} to answer."


def choices_for(fight: Skirmish[Any], seat: Seat) -> dict[str, str]:
    """The answers that a seat may give, with their labels."""
    prompt, player = fight.prompt, addressee(fight)
    if prompt and (seat.is_gm or (player and player.id == seat.key)):
        return {choice.value: choice.label for choice in prompt.choices}
    return {NO: "Withdraw"} if prompt and (prompt.topic, prompt.unit) == (DESCRIBED, seat.key) else {}


def questions(fight: Skirmish[Any], seat: Seat) -> tuple[Question, ...]:
    if not (prompt := fight.prompt):
        return ()
    called, open_to_all = awaited(fight, seat) == seat.key, addressee(fight) or prompt.topic == DESCRIBED
    text = [prompt.text] * bool(seat.is_gm or open_to_all) + [waiting_text(fight, seat)] * (not called)
    buttons = (
        Button(label, Answer(prompt.id, value), primary=called and not index)
        for index, (value, label) in enumerate(choices_for(fight, seat).items())
    )
    return (Question(" ".join(text), tuple(buttons)),)
