"""A square grid with walls, doors, terrain and fog."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import ceil, dist, floor
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kit.errors import Refused
from rulesets.kit.squares import Box, Point, Square
from rulesets.kit.walls import Barriers, Wall

MAX_SIDE = 100
MAX_FEATURES = 10_000

Terrain = Literal["difficult", "water", "cover", "smoke"]
Run = tuple[int, int, int]
"""Squares side by side: the first one's column and row, and how many."""


class Patch(Struct, frozen=True, array_like=True):
    kind: Terrain
    x: int
    y: int
    width: int
    height: int
    depth: int = 0

    def squares(self) -> Iterator[Square]:
        return ((self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width))

    def holds(self, square: Square) -> bool:
        return self.x <= square[0] < self.x + self.width and self.y <= square[1] < self.y + self.height


class Door(Struct, frozen=True, array_like=True):
    start: Point
    end: Point
    open: bool = False

    @property
    def centre(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


class FloorPlan(Struct, frozen=True):
    """What a map file or an aligned image says about the board. With `walls` None, those drawn so far stay."""

    columns: int
    rows: int
    walls: tuple[Wall, ...] | None = None
    doors: tuple[Door, ...] = ()


class Board(Struct, frozen=True, dict=True, cache_hash=True):
    columns: int = 0
    rows: int = 0
    scale: int = 5
    walls: tuple[Wall, ...] = ()
    patches: tuple[Patch, ...] = ()
    doors: tuple[Door, ...] = ()
    fog: tuple[Run, ...] = ()

    @property
    def size(self) -> Square:
        return self.columns, self.rows

    def squares(self, feet: int) -> int:
        """A length in whole squares: rounded down, but never from something to nothing."""
        return max(1, feet // self.scale) if feet > 0 else 0

    @cached_property
    def barriers(self) -> Barriers:
        """Walls and closed doors."""
        return _barriers(self.walls, self.doors)

    @cached_property
    def fogged(self) -> frozenset[Square]:
        return frozenset((x + dx, y) for x, y, length in self.fog for dx in range(length))

    def terrain(self, *kinds: Terrain) -> frozenset[Square]:
        return _terrain(self, kinds)

    def hides(self, place: Box) -> bool:
        return bool(self.fog) and self.fogged.issuperset(place.squares())

    def with_fog(self, squares: Iterable[Square]) -> "Board":
        return replace(self, fog=runs(squares))

    def with_door(self, door: Door, *, open: bool) -> "Board":
        return replace(self, doors=tuple(replace(d, open=open) if d == door else d for d in self.doors))

    def checked(self) -> "Board":
        if len(self.walls) + len(self.patches) + len(self.doors) > MAX_FEATURES:
            raise Refused(f"A map holds at most {MAX_FEATURES:,} walls, doors and patches of terrain.")
        return self

    def laid_out(self, plan: FloorPlan) -> "Board":
        """Resized. What lies beyond the new edges is cut off. On a board with fog, new ground starts under it."""
        board = replace(self, columns=plan.columns, rows=plan.rows)
        if plan.walls is not None:
            board = replace(board, walls=plan.walls, doors=plan.doors)
        patches = tuple(
            replace(p, width=min(p.width, plan.columns - p.x), height=min(p.height, plan.rows - p.y))
            for p in self.patches
            if p.x < plan.columns and p.y < plan.rows
        )
        squares = Patch("smoke", 0, 0, *board.size).squares() if self.fog else ()
        fog = ((x, y) for x, y in squares if (x, y) in self.fogged or x >= self.columns or y >= self.rows)
        return replace(board, patches=patches).with_fog(fog).checked()

    def shows(self, point: Point) -> bool:
        """Whether a point lies in or on the edge of a square that is free of fog."""
        around = ((floor(point[0] + dx), floor(point[1] + dy)) for dx in (-0.01, 0.01) for dy in (-0.01, 0.01))
        return any(0 <= x < self.columns and 0 <= y < self.rows and (x, y) not in self.fogged for x, y in around)

    @cached_property
    def as_seen(self) -> "Board":
        """With nothing of what lies under the fog."""
        if not self.fog:
            return self
        patches = tuple(
            replace(patch, x=x, y=y, width=length, height=1)
            for patch in self.patches
            for x, y, length in runs(set(patch.squares()) - self.fogged)
        )
        walls = tuple(piece for wall in self.walls for piece in self._showing(wall))
        return replace(self, walls=walls, patches=patches, doors=tuple(d for d in self.doors if self.shows(d.centre)))

    def _showing(self, wall: Wall) -> Iterator[Wall]:
        (ax, ay), (bx, by) = wall.start, wall.end
        count = max(1, ceil(dist(wall.start, wall.end)))
        ends = [(round(ax + (bx - ax) * n / count, 3), round(ay + (by - ay) * n / count, 3)) for n in range(count + 1)]
        for shown, group in groupby(pairwise(ends), key=lambda pair: self.shows(Door(*pair).centre)):
            pieces = list(group)
            if shown:
                yield replace(wall, start=pieces[0][0], end=pieces[-1][1])


def runs(squares: Iterable[Square]) -> tuple[Run, ...]:
    found: list[Run] = []
    for y, x in sorted((y, x) for x, y in squares):
        if found and found[-1][1] == y and found[-1][0] + found[-1][2] == x:
            found[-1] = (found[-1][0], y, found[-1][2] + 1)
        else:
            found.append((x, y, 1))
    return tuple(found)


@lru_cache(maxsize=64)
def _barriers(walls: tuple[Wall, ...], doors: tuple[Door, ...]) -> Barriers:
    """Cached apart from the board, so that lifting fog does not throw the index away."""
    return Barriers((*walls, *(Wall(door.start, door.end) for door in doors if not door.open)))


@lru_cache(maxsize=256)
def _terrain(board: Board, kinds: tuple[Terrain, ...]) -> frozenset[Square]:
    return frozenset(square for patch in board.patches if patch.kind in kinds for square in patch.squares())
