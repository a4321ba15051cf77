"""Where a ship can fly in one move, and the safest short way there."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rulesets.gattai.combat.space import are_teammates
from rulesets.gattai.combat.state import Fight, Leeway, Ship
from rulesets.kit import hexes
from rulesets.kit.hexes import Hex
from rulesets.kit.squares import Square


class Course(NamedTuple):
    risks: int
    """How many enemies it passes through."""
    path: tuple[Hex, ...]


class _Flight(NamedTuple):
    at: Hex
    facing: int
    straight: int
    """Hexes since the last turn."""
    bearing: int
    due: Hex | None
    """A hex that it has yet to pass through."""


Chart = Mapping[Hex, Mapping[int, Course]]
"""By end hex, then by end facing, the shortest first."""

# With no turn distance, each hex brings two turns, to be made just before or just after entering it.
_PERFECT_TURNS = sorted(
    ((before, after) for before in range(-2, 3) for after in range(-2, 3) if abs(before) + abs(after) <= 2),
    key=lambda turns: abs(turns[0]) + abs(turns[1]),
)


def _onward(flight: _Flight, turn: int | None) -> Iterator[_Flight]:
    at, facing, straight, bearing, due = flight
    may_turn = turn is not None and straight + 1 >= turn
    for before, after in _PERFECT_TURNS if turn == 0 else ((0, 0), (0, -1), (0, 1)) if may_turn else ((0, 0),):
        to = hexes.step(at, facing + before + bearing)
        run = 0 if after else min(straight + 1, turn or 0)
        yield _Flight(to, (facing + before + after) % 6, run, bearing, None if to == due else due)


@lru_cache(maxsize=64)
def _search(start: Hex, facing: int, leeway: Leeway, size: Square, hostile: frozenset[Hex], via: Hex | None) -> Chart:
    frontier = {_Flight(start, facing, 0, bearing, via): Course(0, ()) for bearing in leeway.bearings}
    best = dict(frontier)
    for _ in range(leeway.speed):
        reached = {}
        for flight, (risks, path) in frontier.items():
            for onward in _onward(flight, leeway.turn):
                risked = risks + (onward.at in hostile)
                if (onward not in best or risked < best[onward].risks) and hexes.fits(onward.at, size):
                    best[onward] = reached[onward] = Course(risked, (*path, onward.at))
        frontier = reached
    chart: dict[Hex, dict[int, Course]] = {}
    for flight, course in sorted(best.items(), key=lambda found: (found[1].risks, len(found[1].path))):
        for end in (flight.facing, *range(6 * leeway.audacious)) if flight.due is None else ():
            chart.setdefault(flight.at, {}).setdefault(end, course)
    return chart


def chart(fight: Fight, ship: Ship, leeway: Leeway, through: Ship | None = None, *, docking: bool = False) -> Chart:
    """As far as its side knows. Only a ship that is `docking` may stop where a teammate is."""
    others = [other for other in fight.visible(ship.side) if other is not ship]
    armed = (other.at for other in others if other.side != ship.side and other.up and other is not through)
    hostile = frozenset(() if leeway.audacious else armed)
    taken = {other.at for other in others if not (docking and are_teammates(ship, other))} - {ship.at}
    found = _search(ship.at, ship.facing, leeway, fight.board.size, hostile, through.at if through else None)
    return {end: facings for end, facings in found.items() if end not in taken}
