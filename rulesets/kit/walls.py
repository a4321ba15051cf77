"""Walls: segments that block movement and line of effect on a square grid."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, floor

from msgspec import Struct

from rulesets.kit.squares import Box, Point, Square

# Sight lines start just inside a corner, so that a wall on that corner is on one side or the other.
INSET = 0.001


class Wall(Struct, frozen=True, array_like=True):
    start: Point
    end: Point
    thickness: int = 1
    """In feet."""

    def meets(self, a: Point, b: Point) -> bool:
        c, d = self.start, self.end
        if max(a[0], b[0]) < min(c[0], d[0]) or max(c[0], d[0]) < min(a[0], b[0]):
            return False
        if max(a[1], b[1]) < min(c[1], d[1]) or max(c[1], d[1]) < min(a[1], b[1]):
            return False
        return _side(a, b, c) * _side(a, b, d) <= 0 and _side(c, d, a) * _side(c, d, b) <= 0


def _side(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def blocked(walls: Iterable[Wall], a: Point, b: Point) -> bool:
    return any(wall.meets(a, b) for wall in walls)


def inner_corners(box: Box) -> list[Point]:
    offsets = (INSET, box.span - INSET)
    return [(box.x + dx, box.y + dy) for dy in offsets for dx in offsets]


def between(walls: Iterable[Wall], first: Box, second: Box) -> list[Wall]:
    """The walls near enough to come between two footprints."""
    left, top = min(first.x, second.x), min(first.y, second.y)
    right = max(first.x + first.span, second.x + second.span)
    bottom = max(first.y + first.span, second.y + second.span)
    return [
        wall
        for wall in walls
        if min(wall.start[0], wall.end[0]) <= right
        and max(wall.start[0], wall.end[0]) >= left
        and min(wall.start[1], wall.end[1]) <= bottom
        and max(wall.start[1], wall.end[1]) >= top
    ]


def in_sight(walls: Sequence[Wall], viewer: Box, target: Box) -> bool:
    """Whether any line runs clear from a corner of one to a corner of any square of the other."""
    near = between(walls, viewer, target)
    return not near or any(
        not blocked(near, eye, corner)
        for eye in inner_corners(viewer)
        for square in target.squares()
        for corner in inner_corners(Box(*square))
    )


@lru_cache(maxsize=64)
def severed(walls: tuple[Wall, ...]) -> frozenset[tuple[Square, Square]]:
    """Side-by-side squares with a wall between their centres, the upper or left one first."""
    pairs = set()
    for wall in walls:
        xs, ys = sorted((wall.start[0], wall.end[0])), sorted((wall.start[1], wall.end[1]))
        for x in range(floor(xs[0]) - 1, ceil(xs[1]) + 1):
            for y in range(floor(ys[0]) - 1, ceil(ys[1]) + 1):
                for other in ((x + 1, y), (x, y + 1)):
                    if wall.meets(Box(x, y).centre, Box(*other).centre):
                        pairs.add(((x, y), other))
    return frozenset(pairs)
