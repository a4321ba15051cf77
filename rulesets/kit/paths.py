"""The cheapest way for a footprint across a square grid."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from rulesets.kit.squares import Box, Square, measure
from rulesets.kit.walls import Barriers

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Ground:
    """A board as one mover finds it. Positions are the top-left square of the mover's footprint."""

    def __init__(
        self,
        size: Square,
        span: int,
        barriers: Barriers | None = None,
        barred: Iterable[Box] = (),
        difficult: Collection[Square] = (),
        confined_to: Collection[Square] | None = None,
        unknown: Collection[Square] = (),
        long_diagonals: bool = True,
    ) -> None:
        """With `long_diagonals`, every second diagonal step costs double."""
        self.size, self.span, self.long_diagonals = size, span, long_diagonals
        self.severed = barriers.severed if barriers else frozenset()
        self.barred = {
            (x, y)
            for box in barred
            for x in range(box.x - span + 1, box.x + box.span)
            for y in range(box.y - span + 1, box.y + box.span)
        }
        self.unknown = unknown
        self.difficult, self.confined_to = difficult, confined_to
        self._fits: dict[Square, bool] = {}
        self._open: dict[Square, bool] = {}
        self._slow: dict[Square, bool] = {}

    def fits(self, at: Square) -> bool:
        """On the board, and with no wall running through the footprint."""
        if at not in self._fits:
            x, y = at
            right, bottom = x + self.span - 1, y + self.span - 1
            inside = x >= 0 and y >= 0 and right < self.size[0] and bottom < self.size[1]
            self._fits[at] = inside and not (
                self.severed
                and any(
                    (sx < right and ((sx, sy), (sx + 1, sy)) in self.severed)
                    or (sy < bottom and ((sx, sy), (sx, sy + 1)) in self.severed)
                    for sx, sy in Box(x, y, self.span).squares()
                )
            )
        return self._fits[at]

    def outward(self, near: Square) -> Iterator[Square]:
        """Every place where the mover fits, ring by ring around a square."""
        for radius in range(max(*self.size, *near) + 1):
            around = range(-radius, radius + 1)
            ring = ((dx, dy) for dy in around for dx in (around if abs(dy) == radius else (-radius, radius)))
            for dx, dy in sorted(ring, key=lambda offset: abs(offset[0]) + abs(offset[1])):
                if self.fits(at := (near[0] + dx, near[1] + dy)):
                    yield at

    def can_step(self, start: Square, end: Square) -> bool:
        return self.is_open(end) and self._clear(start, end)

    def is_open(self, at: Square) -> bool:
        if at not in self._open:
            under = list(Box(*at, self.span).squares()) if self.unknown or self.confined_to is not None else []
            self._open[at] = (
                at not in self.barred
                and not any(square in self.unknown for square in under)
                and (self.confined_to is None or any(square in self.confined_to for square in under))
                and self.fits(at)
            )
        return self._open[at]

    def _clear(self, start: Square, end: Square) -> bool:
        if start[0] != end[0] and start[1] != end[1]:
            # No cutting a hard corner: both ways round must be open.
            corners = ((start[0], end[1]), (end[0], start[1]))
            return all(self._clear(start, corner) and self._clear(corner, end) for corner in corners)
        return self.fits(end) and (min(start, end), max(start, end)) not in self.severed

    def is_difficult(self, at: Square) -> bool:
        if self.difficult and at not in self._slow:
            self._slow[at] = any(square in self.difficult for square in Box(*at, self.span).squares())
        return self._slow.get(at, False)

    def _step_cost(self, start: Square, end: Square, odd: bool) -> tuple[int, bool]:
        diagonal = self.long_diagonals and start[0] != end[0] and start[1] != end[1]
        if self.is_difficult(end):
            return (3 if diagonal else 2), odd
        return (1 + odd, not odd) if diagonal else (1, odd)

    def cost(self, start: Square, path: Sequence[Square]) -> int:
        spent, odd = 0, False
        for here, there in pairwise([start, *path]):
            step, odd = self._step_cost(here, there, odd)
            spent += step
        return spent

    def route(self, start: Square, goal: Square, limit: int) -> list[Square] | None:
        """The steps to `goal`, if it can be reached for `limit`. Of equal routes, one with few turns."""
        if goal != start and not self.is_open(goal):
            return None
        return self.search(start, lambda at: measure(goal[0] - at[0], goal[1] - at[1]), goal.__eq__, limit)

    def search(
        self, start: Square, at_least: Callable[[Square], int], arrived: Callable[[Square], bool], limit: int
    ) -> list[Square] | None:
        """The steps to the nearest place that will do. `at_least` is a floor on the cost from a square to one."""
        Node = tuple[Square, bool]
        came_from: dict[Node, Node | None] = {}
        cheapest: dict[Node, tuple[int, int]] = {}
        frontier: list[tuple[int, int, int, Node, Square, Node | None]] = [(0, 0, 0, (start, False), (0, 0), None)]
        while frontier:
            _, turns, spent, node, heading, parent = heappop(frontier)
            if node in came_from:
                continue
            came_from[node] = parent
            here, odd = node
            if arrived(here):
                path = []
                while (before := came_from[node]) is not None:
                    path.append(node[0])
                    node = before
                return path[::-1]
            for direction in DIRECTIONS:
                there = here[0] + direction[0], here[1] + direction[1]
                step, now_odd = self._step_cost(here, there, odd)
                price, ahead = (spent + step, turns + (direction != heading)), (there, now_odd)
                if ahead in came_from or cheapest.get(ahead, (limit + 1, 0)) < price:
                    continue
                if (at_best := price[0] + at_least(there)) <= limit and self.can_step(here, there):
                    cheapest[ahead] = price
                    heappush(frontier, (at_best, price[1], price[0], ahead, direction, node))
        return None


def eighth_turns(start: Square, path: Sequence[Square]) -> int:
    """How many 45-degree turns a path makes."""
    compass = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
    headings = [compass.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise([start, *path])]
    return sum(min((b - a) % 8, (a - b) % 8) for a, b in pairwise(headings))
