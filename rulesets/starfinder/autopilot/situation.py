"""What the autopilot knows on its turn, and its one way of acting."""

from functools import cached_property

from rulesets.kit.contract import GM, Seat
from rulesets.kit.dice import Formula
from rulesets.kit.errors import Refused
from rulesets.starfinder.building.statblock import damage_formula
from rulesets.starfinder.combat import figures, knowledge, menu, space
from rulesets.starfinder.combat.commands import Act
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.sides import fights
from rulesets.starfinder.combat.state import Fight, Unit
from rulesets.starfinder.sheet import Weapon

# A grenade launcher's damage depends on the grenade, so it is rated as a middling weapon.
UNRATED_PER_LEVEL = 2


def mean(dice: Formula) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


class Situation:
    def __init__(self, fight: Fight, unit: Unit) -> None:
        assert fight.turn
        self.fight, self.unit, self.turn = fight, unit, fight.turn
        self.weapons = figures.weapons(unit)
        self.seen = [other for other in knowledge.visible(fight, unit.side) if other is not unit]
        hostile = [other for other in self.seen if other.side != unit.side and other.up]
        self.targets = sorted(
            (other for other in hostile if fights(fight, other)), key=lambda other: space.distance(fight, unit, other)
        )

    @property
    def has_spare_move(self) -> bool:
        return any(token.kind == "move" and not token.spent_on for token in self.turn.tokens)

    @cached_property
    def menu(self) -> dict[tuple[str, str], menu.Entry]:
        return {(entry.action.name, entry.part): entry for entry in menu.entries(self.fight, self.unit)}

    def damage(self, weapon: Weapon) -> float:
        return mean(damage_formula(self.unit.sheet, weapon)) if weapon.types else UNRATED_PER_LEVEL * weapon.level

    def attempt(self, action: str, part: str = "", picks: dict[str, str] | None = None) -> Act | None:
        """The command that the option's form would send with these picks, if that is legal."""
        entry = self.menu.get((action, part))
        if not entry:
            return None
        plan = Plan(self.fight, Seat(GM), entry, picks or {}, previewing=True)
        try:
            plan.draw_up()
        except Refused:
            return None
        return None if plan.held else plan.command()
