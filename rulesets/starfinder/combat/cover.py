"""What lies between an attacker and its target: cover and smoke."""

from collections.abc import Iterable

from rulesets.kit import squares, walls
from rulesets.kit.squares import Box, Point, Square, measure
from rulesets.starfinder.catalogue.tables import SPACE
from rulesets.starfinder.combat.space import box, eyes_of, is_veiled, takes_room
from rulesets.starfinder.combat.state import Fight, Unit

PARTIAL_COVER, COVER = 2, 4
LOW_COVER_FEET = 30


def cover_from_points(
    fight: Fight, eyes: list[Point], source: Box, target: Unit, screens: Iterable[Unit] = ()
) -> tuple[int, bool]:
    """The AC bonus by the attacker's best corner and target square, and whether only creatures give it."""
    goal = box(fight, target)
    near = fight.board.barriers.between(source, goal)
    low = [] if target.elevation else _low_obstacles(fight, source, goal)
    bodies = [place for unit in screens if _could_come_between(place := box(fight, unit), source, goal)]
    if not (near or low or bodies):
        return 0, False
    best = (COVER, True)
    for eye in eyes:
        for square in goal.squares():
            lines = walls.inner_corners(Box(*square))
            hard = sum(walls.blocked(near, eye, end) or any(squares.cuts(eye, end, o) for o in low) for end in lines)
            soft = any(squares.cuts(eye, end, body) for end in lines for body in bodies)
            if not hard and not soft:
                return 0, False
            best = min(best, (COVER if hard > 1 or soft else PARTIAL_COVER, bool(hard)))
    return best[0], not best[1]


def cover_from(fight: Fight, attacker: Unit, target: Unit, *, soft: bool) -> tuple[int, bool]:
    if (ruled := fight.cover.get(target.id, {}).get(attacker.id)) is not None or not fight.mapped:
        return ruled or 0, False
    # A hidden unit gives no cover, which would betray it; nor does one too small to hide behind.
    screens = [
        unit
        for unit in (fight.on_map() if soft and attacker.elevation == target.elevation else ())
        if unit.id not in (attacker.id, target.id)
        and takes_room(unit)
        and not is_veiled(fight, unit)
        and not unit.effect("cloaked")
        and unit.elevation == target.elevation
        and 2 * SPACE[unit.sheet.size] >= SPACE[target.sheet.size]
    ]
    return cover_from_points(fight, eyes_of(fight, attacker), box(fight, attacker), target, screens)


def _could_come_between(place: Box, first: Box, second: Box) -> bool:
    return all(
        min(a, b) < edge + place.span and edge < max(a + first.span, b + second.span)
        for edge, a, b in ((place.x, first.x, second.x), (place.y, first.y, second.y))
    )


def _low_obstacles(fight: Fight, source: Box, goal: Box) -> list[Box]:
    """A low obstacle covers only those within 30 ft of it, and only if they are the nearer to it."""
    places = (Box(*square) for square in fight.board.terrain("cover"))
    return [
        place
        for place in places
        if _could_come_between(place, source, goal)
        and 0
        < measure(*place.offsets(goal))
        <= min(fight.board.squares(LOW_COVER_FEET), measure(*place.offsets(source)))
    ]


def smoke(fight: Fight) -> set[Square]:
    board = fight.board
    drifting = (squares.burst(cloud.centre, board.squares(cloud.radius), board.size) for cloud in fight.clouds)
    return set(board.terrain("smoke")).union(*drifting)


def smoke_between(fight: Fight, attacker: Unit, target: Unit) -> bool:
    start, end = box(fight, attacker).centre, box(fight, target).centre
    return any(squares.cuts(start, end, Box(*square)) for square in smoke(fight))
