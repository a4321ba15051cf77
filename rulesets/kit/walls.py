"""Walls: segments that block movement and line of effect on a square grid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import ceil, dist, floor, sqrt

from msgspec import Struct

from rulesets.kit.squares import Box, Point, Square

# Sight lines start just inside a corner, so that a wall on that corner is on one side or the other.
INSET = 0.001
CELL = 8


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


class Barriers:
    """Walls, indexed by where they are. An imported map can have thousands."""

    def __init__(self, walls: Iterable[Wall] = ()) -> None:
        self.walls = tuple(walls)
        self.in_sight = lru_cache(maxsize=4096)(self._in_sight)
        self._cells: dict[Square, list[Wall]] = defaultdict(list)
        for wall in self.walls:
            for cell in _cells(wall.start, wall.end):
                self._cells[cell].append(wall)

    def near(self, a: Point, b: Point) -> list[Wall]:
        """Those that touch the rectangle with these two corners."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        found = {id(wall): wall for cell in _cells(a, b) for wall in self._cells.get(cell, ())} if self.walls else {}
        return [
            wall
            for wall in found.values()
            if min(wall.start[0], wall.end[0]) <= right
            and max(wall.start[0], wall.end[0]) >= left
            and min(wall.start[1], wall.end[1]) <= bottom
            and max(wall.start[1], wall.end[1]) >= top
        ]

    def between(self, first: Box, second: Box) -> list[Wall]:
        """Those near enough to come between two footprints."""
        far = max(first.x + first.span, second.x + second.span), max(first.y + first.span, second.y + second.span)
        near = self.near((min(first.x, second.x), min(first.y, second.y)), far)
        # Every line between them stays this close to the one between their centres, in the measure that `_side` uses.
        a, b = first.centre, second.centre
        width = (max(first.span, second.span) * sqrt(0.5) + 2 * INSET) * dist(a, b)
        sides = ((wall, _side(a, b, wall.start), _side(a, b, wall.end)) for wall in near)
        return [wall for wall, start, end in sides if min(start, end) <= width and max(start, end) >= -width]

    def block(self, a: Point, b: Point) -> bool:
        return blocked(self.near(a, b), a, b)

    def _in_sight(self, viewer: Box, target: Box) -> bool:
        """Whether any line runs clear from a corner of one to a corner of any square of the other."""
        near = self.between(viewer, target)
        if not near:
            return True
        # Neighbouring lines are mostly stopped by the same wall, so it is tried first.
        stopper: Wall | None = near[0]
        for eye in inner_corners(viewer):
            for corner in (corner for square in target.squares() for corner in inner_corners(Box(*square))):
                if not (stopper and stopper.meets(eye, corner)):
                    stopper = next((wall for wall in near if wall.meets(eye, corner)), None)
                if not stopper:
                    return True
        return False

    @cached_property
    def severed(self) -> frozenset[tuple[Square, Square]]:
        """Side-by-side squares with a wall between their centres, the upper or left one first."""
        pairs = set()
        for wall in self.walls:
            steps = max(1, ceil(dist(wall.start, wall.end)))
            (ax, ay), (bx, by) = wall.start, wall.end
            along = {(floor(ax + (bx - ax) * n / steps), floor(ay + (by - ay) * n / steps)) for n in range(steps + 1)}
            for x, y in {(x + dx, y + dy) for x, y in along for dx in (-2, -1, 0, 1) for dy in (-2, -1, 0, 1)}:
                for other in ((x + 1, y), (x, y + 1)):
                    if wall.meets((x + 0.5, y + 0.5), (other[0] + 0.5, other[1] + 0.5)):
                        pairs.add(((x, y), other))
        return frozenset(pairs)


def _cells(a: Point, b: Point) -> Iterator[Square]:
    columns, rows = (range(floor(min(ends) / CELL), floor(max(ends) / CELL) + 1) for ends in zip(a, b, strict=True))
    return ((x, y) for x in columns for y in rows)
