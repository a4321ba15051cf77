"""The cheapest way for a footprint across a square grid."""

from collections.abc import Collection, Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from rulesets.kit.squares import Box, Square, measure
from rulesets.kit.walls import Wall, severed

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Ground:
    """A board as one mover finds it. Positions are the top-left square of the mover's footprint."""

    def __init__(
        self,
        size: Square,
        span: int,
        walls: tuple[Wall, ...] = (),
        barred: Iterable[Box] = (),
        difficult: Collection[Square] = (),
        confined_to: Collection[Square] | None = None,
    ) -> None:
        self.size, self.span = size, span
        self.severed = severed(walls)
        self.barred = list(barred)
        self.difficult, self.confined_to = difficult, confined_to
        self._fits: dict[Square, bool] = {}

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

    def can_step(self, start: Square, end: Square) -> bool:
        box = Box(*end, self.span)
        if not self._clear(start, end) or any(box.overlaps(other) for other in self.barred):
            return False
        return self.confined_to is None or any(square in self.confined_to for square in box.squares())

    def _clear(self, start: Square, end: Square) -> bool:
        if start[0] != end[0] and start[1] != end[1]:
            # No cutting a hard corner: both ways round must be open.
            corners = ((start[0], end[1]), (end[0], start[1]))
            return all(self._clear(start, corner) and self._clear(corner, end) for corner in corners)
        return self.fits(end) and (min(start, end), max(start, end)) not in self.severed

    def is_difficult(self, at: Square) -> bool:
        return bool(self.difficult) and any(square in self.difficult for square in Box(*at, self.span).squares())

    def _step_cost(self, start: Square, end: Square, odd: bool) -> tuple[int, bool]:
        diagonal = start[0] != end[0] and start[1] != end[1]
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
        Node = tuple[Square, bool]
        came_from: dict[Node, Node | None] = {}
        frontier: list[tuple[int, int, int, Node, Square, Node | None]] = [(0, 0, 0, (start, False), (0, 0), None)]
        while frontier:
            _, turns, spent, node, heading, parent = heappop(frontier)
            if node in came_from:
                continue
            came_from[node] = parent
            here, odd = node
            if here == goal:
                path = []
                while (before := came_from[node]) is not None:
                    path.append(node[0])
                    node = before
                return path[::-1]
            for direction in DIRECTIONS:
                there = here[0] + direction[0], here[1] + direction[1]
                step, now_odd = self._step_cost(here, there, odd)
                at_best = spent + step + measure(goal[0] - there[0], goal[1] - there[1])
                if at_best <= limit and (there, now_odd) not in came_from and self.can_step(here, there):
                    bent = turns + (direction != heading)
                    heappush(frontier, (at_best, bent, spent + step, (there, now_odd), direction, node))
        return None


def eighth_turns(start: Square, path: Sequence[Square]) -> int:
    """How many 45-degree turns a path makes."""
    compass = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
    headings = [compass.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise([start, *path])]
    return sum(min((b - a) % 8, (a - b) % 8) for a, b in pairwise(headings))
