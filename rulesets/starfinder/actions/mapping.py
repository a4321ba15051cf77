"""The GM's tools for drawing on the map."""

from collections.abc import Callable, Sequence

from rulesets.kit.board import Board
from rulesets.kit.mapping import MAP_TOOLS
from rulesets.kit.squares import Box
from rulesets.starfinder.combat import space
from rulesets.starfinder.combat.menu import TOOLS, action
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Step
from rulesets.starfinder.combat.state import PARTY


def _register(name: str, tool: Callable[[Plan, Board, Sequence[Box]], Board]) -> None:
    def plan_it(plan: Plan) -> None:
        fight = plan.fight
        party = [space.box(fight, unit) for unit in fight.on_map() if unit.side == PARTY]
        plan.then(Redraw(tool(plan, fight.board, party)))

    plan_it.__doc__ = tool.__doc__
    action(name, "free", section=TOOLS)(plan_it)


for _name, _tool in MAP_TOOLS.items():
    _register(_name, _tool)


class Redraw(Step, tag="redraw"):
    board: Board

    def run(self, play: Play) -> None:
        play.fight.board = self.board
        if play.fight.round is not None:
            play.tell("map", "The GM changes the map.")
