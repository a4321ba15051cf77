"""Which options are legal, for every seat at once.

Crewmates share a mech, so whether an action has a target or ammunition is worked out once for all of them.
Whether a seat can pay depends only on the action's cost, so that is worked out once for each cost.
"""

from contextlib import suppress
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kit.contract import GM, Option, Seat
from rulesets.kit.errors import Refused
from rulesets.kit.forms import Incomplete
from rulesets.starfinder.combat.menu import TOOLS, Cost, Entry
from rulesets.starfinder.combat.paying import WHILE_PINNED
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.pool import Pool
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


class _Finding(Struct, frozen=True):
    """What holds of an entry for every seat."""

    option: Option
    """With whatever is wrong with the action itself."""
    sketch: _Sketch | None = None
    """None if it is never legal, or if it must be planned in full for each seat."""
    kind: tuple[object, ...] = ()
    """The same for entries that a seat can pay for alike."""


class Survey:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.pool = Pool(fight, fight.turn) if fight.turn else None
        self._findings: dict[str, _Finding] = {}
        self._first_sketches: dict[str, _Sketch] = {}
        self._moments: dict[tuple[object, ...], str] = {}

    def pool_of(self, unit: Unit | None) -> Pool | None:
        return self.pool if self.pool and self.pool.unit is unit else None

    def option(self, seat: Seat, entry: Entry) -> Option:
        if not (found := self._findings.get(key := entry.key)):
            found = self._findings[key] = self._examine(entry)
        if found.option.why_not:
            return found.option
        never, later = ("", self._why_later(seat, found)) if found.sketch else self._plan_in_full(seat, entry)
        return replace(found.option, why_not=never or later, can_line_up=bool(later))

    def _examine(self, entry: Entry) -> _Finding:
        action, sketch = entry.action, _Sketch(self.fight, Seat(GM), entry, {}, previewing=True, pool=self.pool)
        option = Option(entry.key, action.label, action.price, from_map=FROM_MAP.get(action.name, ""))
        if action.section != TOOLS:
            first = self._first_sketches.setdefault(entry.unit, sketch)
            sketch.others, sketch.foes = first.others, first.foes
        try:
            sketch.sketch()
        except Incomplete:
            pass
        except Refused as refusal:
            return _Finding(replace(option, why_not=str(refusal)))
        except _DependsOnSeat:
            return _Finding(option)
        kind = entry.unit, sketch.cost, action.moves, action.anytime, action.name in WHILE_PINNED, sketch.readied
        return _Finding(option, sketch, kind)

    def _why_later(self, seat: Seat, found: _Finding) -> str:
        assert found.sketch
        if (reason := self._moments.get((seat.key, found.kind))) is None:
            plan = Plan(self.fight, seat, found.sketch.entry, {}, previewing=True, pool=self.pool)
            plan.cost = found.sketch.cost
            reason = self._moments[seat.key, found.kind] = plan.why_not_now()
        return reason or found.sketch.held

    def _plan_in_full(self, seat: Seat, entry: Entry) -> tuple[str, str]:
        """What is wrong with the action itself, or else with the moment."""
        plan = Plan(self.fight, seat, entry, {}, previewing=True, pool=self.pool)
        if (first := self._first_sketches.get(entry.unit)) and first.audience == plan.audience:
            plan.others = first.others
        try:
            with suppress(Incomplete):
                plan.draw_up()
        except Refused as refusal:
            return str(refusal), ""
        return "", plan.why_not_paid()
