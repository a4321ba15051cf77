"""Which options are legal, for every seat at once.

Crewmates share a mech, so whether an action has a target or ammunition is worked out once for all of them.
Whether a seat can pay depends only on the action's cost, so that is worked out once for each cost.
"""

from contextlib import suppress
from functools import cached_property

from rulesets.kit.contract import GM, Option, Seat
from rulesets.kit.errors import Refused
from rulesets.kit.forms import Incomplete
from rulesets.starfinder.combat.menu import Cost, Entry
from rulesets.starfinder.combat.plan import WHILE_PINNED, Plan
from rulesets.starfinder.combat.state import Fight, Unit

FROM_MAP = {"move": "ground", "move a token": "token"}


class _DependsOnSeat(Exception):
    pass


class _Sketch(Plan):
    """A plan for no seat in particular. It gives up if the action turns out to care."""

    @cached_property
    def operators(self) -> tuple[str, ...]:
        return ()

    def pick_person(self) -> Unit:
        raise _DependsOnSeat

    def pick_cost(self, *costs: Cost) -> Cost:
        raise _DependsOnSeat


class Survey:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._sketches: dict[str, tuple[str, _Sketch | None]] = {}
        self._neighbours: dict[str, list[Unit]] = {}
        self._moments: dict[tuple[object, ...], str] = {}

    def option(self, seat: Seat, entry: Entry) -> Option:
        action = entry.action
        price = (action.cost.replace("free", "").replace("own", "your turn"), f"{action.pp} PP" * bool(action.pp))
        never, later = self._why_not(seat, entry)
        from_map = FROM_MAP.get(action.name, "")
        return Option(entry.key, action.label, ", ".join(filter(None, price)), never or later, bool(later), from_map)

    def _why_not(self, seat: Seat, entry: Entry) -> tuple[str, str]:
        """What is wrong with the action itself, or else with the moment."""
        if entry.key not in self._sketches:
            self._sketches[entry.key] = self._sketch(entry)
        never, sketch = self._sketches[entry.key]
        if never:
            return never, ""
        if not sketch:
            return self._plan_in_full(seat, entry)
        action = entry.action
        kind = (
            seat.key,
            entry.unit,
            sketch.cost,
            action.moves,
            action.anytime,
            action.name in WHILE_PINNED,
            sketch.readied,
        )
        if kind not in self._moments:
            plan = Plan(self.fight, seat, entry, {}, previewing=True)
            plan.cost = sketch.cost
            self._moments[kind] = plan.why_not_now()
        return "", self._moments[kind] or sketch.held

    def _sketch(self, entry: Entry) -> tuple[str, _Sketch | None]:
        sketch = _Sketch(self.fight, Seat(GM), entry, {}, previewing=True)
        sketch.others = self._neighbours[entry.unit] = self._neighbours.get(entry.unit) or sketch.others
        try:
            with suppress(Incomplete):
                sketch.sketch()
        except Refused as refusal:
            return str(refusal), None
        except _DependsOnSeat:
            return "", None
        return "", sketch

    def _plan_in_full(self, seat: Seat, entry: Entry) -> tuple[str, str]:
        plan = Plan(self.fight, seat, entry, {}, previewing=True)
        try:
            with suppress(Incomplete):
                plan.draw_up()
        except Refused as refusal:
            return str(refusal), ""
        return "", plan.why_not_paid()
