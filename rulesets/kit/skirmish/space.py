"""Room on the board: free places, routes, and lines of fire."""

from collections.abc import Iterable, Sequence

from rulesets.kit.paths import Ground
from rulesets.kit.skirmish.state import PARTY, Skirmish, U
from rulesets.kit.squares import Box, Square, cuts
from rulesets.kit.walls import blocked, inner_corners


def occupant(fight: Skirmish[U], unit: U, at: Square, among: Iterable[U] | None = None) -> U | None:
    """Whoever would be in the way if `unit` stood there."""
    place = Box(*at, unit.span)
    others = fight.on_map() if among is None else among
    return next((other for other in others if other is not unit and other.up and other.box.overlaps(place)), None)


def bare_ground(fight: Skirmish[U], unit: U) -> Ground:
    """With the walls as they really are, and nobody on it."""
    return Ground(fight.board.size, unit.span, fight.board.barriers)


def known_ground(fight: Skirmish[U], mover: U) -> Ground:
    """As the mover's side knows it."""
    others = (other for other in fight.visible(mover.side) if other is not mover and other.up)
    barred = [other.box for other in others if fight.bars(mover, other)]
    return fight.ground(mover, barred, fight.board.fogged if mover.side == PARTY else ())


def nearest_free(fight: Skirmish[U], unit: U, near: Square) -> Square | None:
    ground, others = bare_ground(fight, unit), fight.on_map()
    return next((at for at in ground.outward(near) if not occupant(fight, unit, at, others)), None)


def route(fight: Skirmish[U], ground: Ground, start: Square, goal: Square, limit: int) -> list[Square] | None:
    """The cheapest steps to `goal`, if it can be reached for `limit` squares."""
    if not ground.is_open(goal):
        return None
    return ground.search(start, lambda at: fight.measure(goal[0] - at[0], goal[1] - at[1]), goal.__eq__, limit)


def closing(fight: Skirmish[U], mover: U, target: U, reach: int, budget: int) -> Square | None:
    """For an autopilot: where `budget` feet take it on its way to having `target` in sight and within `reach` feet."""
    board, ground, seen = fight.board_for(mover.side), known_ground(fight, mover), fight.visible(mover.side)
    goal, span = target.box, mover.span

    def still_to_go(at: Square) -> int:
        return max(0, fight.feet(Box(*at, span), goal) - reach) // board.scale

    def will_do(at: Square) -> bool:
        near = not still_to_go(at) and not occupant(fight, mover, at, seen)
        return near and board.barriers.in_sight(Box(*at, span), goal)

    path = ground.search(mover.at, still_to_go, will_do, 2 * sum(board.size)) or []
    for steps in range(min(len(path), budget // board.scale), 0, -1):
        stop = path[steps - 1]
        if ground.cost(mover.at, path[:steps]) * board.scale <= budget and not occupant(fight, mover, stop, seen):
            return stop
    return None


def lines_blocked(fight: Skirmish[U], viewer: Box, target: Box, obstacles: Sequence[Box] = ()) -> int:
    """Of four lines from the viewer's best corner to the corners of the target's most open square: 0 to 4."""
    walls = fight.board.barriers.between(viewer, target)
    left, right = min(viewer.x, target.x), max(viewer.x + viewer.span, target.x + target.span)
    top, bottom = min(viewer.y, target.y), max(viewer.y + viewer.span, target.y + target.span)
    near = [box for box in obstacles if left - box.span < box.x < right and top - box.span < box.y < bottom]
    fewest = 4
    for square in target.squares():
        corners = inner_corners(Box(*square))
        for eye in inner_corners(viewer):
            stopped = (blocked(walls, eye, end) or any(cuts(eye, end, box) for box in near) for end in corners)
            if not (fewest := min(fewest, sum(stopped))):
                return 0
    return fewest
