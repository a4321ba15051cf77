"""The GM's tools for drawing on the map."""

from msgspec.structs import replace

from rulesets.kit.forms import Choice
from rulesets.kit.squares import Square
from rulesets.kit.walls import Wall
from rulesets.starfinder.combat.menu import TOOLS, action
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Step
from rulesets.starfinder.combat.state import Board, Patch, Terrain

MAX_FEATURES = 500
TERRAINS: dict[Terrain, str] = {
    "difficult": "Difficult terrain",
    "water": "Water",
    "cover": "Low cover",
    "smoke": "Smoke",
}


def _pick_rectangle(plan: Plan) -> Patch:
    first = plan.pick_square("from", "One corner")
    (left, right), (top, bottom) = (
        sorted(pair) for pair in zip(first, plan.pick_square("to", "The opposite corner"), strict=True)
    )
    patch = Patch("difficult", left, top, right - left + 1, bottom - top + 1)
    plan.overlay.squares = list(patch.squares())
    return patch


def _redraw(plan: Plan, board: Board) -> None:
    too_many = len(board.walls) + len(board.patches) > MAX_FEATURES
    plan.require(f"A map holds at most {MAX_FEATURES} walls and patches of terrain." if too_many else "")
    plan.then(Redraw(board))


@action("draw terrain", "free", section=TOOLS)
def draw_terrain(plan: Plan) -> None:
    """A rectangle of difficult terrain, water, low cover or smoke."""
    board = plan.fight.board
    chosen = plan.choose("kind", "Terrain", [Choice(*pair) for pair in TERRAINS.items()], default=True)
    depth = plan.number("depth", "Depth in feet", 5, 1000, 30) if chosen == "water" else 0
    plan.verb, plan.again = "Draw", ("kind", "depth")
    _redraw(plan, replace(board, patches=(*board.patches, replace(_pick_rectangle(plan), kind=chosen, depth=depth))))


@action("draw a wall", "free", section=TOOLS)
def draw_wall(plan: Plan) -> None:
    """From one grid corner to another. It blocks movement and line of effect at every height."""
    board = plan.fight.board
    thickness = plan.number("thickness", "Thickness in feet", 1, 100, 1)
    start, end = plan.pick_square("from", "From", point=True), plan.pick_square("to", "To", point=True)
    plan.require("A wall needs two different ends." if start == end else "")
    plan.overlay.line, plan.verb, plan.again = [start, end], "Draw", ("thickness",)
    _redraw(plan, replace(board, walls=(*board.walls, Wall(start, end, thickness))))


@action("erase", "free", section=TOOLS)
def erase(plan: Plan) -> None:
    """Remove every wall and patch of terrain that touches a rectangle."""
    board, area = plan.fight.board, _pick_rectangle(plan)
    corners: list[Square] = [(area.x + dx, area.y + dy) for dx in (0, area.width) for dy in (0, area.height)]

    def touches(wall: Wall) -> bool:
        inside = area.holds((int(wall.start[0]), int(wall.start[1])))
        return inside or any(wall.meets(a, b) for a in corners for b in corners)

    walls = tuple(wall for wall in board.walls if not touches(wall))
    patches = tuple(patch for patch in board.patches if not any(map(area.holds, patch.squares())))
    plan.require("There is nothing to erase there." if (walls, patches) == (board.walls, board.patches) else "")
    _redraw(plan, replace(board, walls=walls, patches=patches))


class Redraw(Step, tag="redraw"):
    board: Board

    def run(self, play: Play) -> None:
        play.fight.board = self.board
        if play.fight.round is not None:
            play.tell("map", "The GM changes the map.")
