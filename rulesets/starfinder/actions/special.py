"""The mech chapter's own actions: Hurl and Scan."""

from msgspec.structs import replace

from rulesets.kit.forms import Choice
from rulesets.kit.rolls import Breakdown, total
from rulesets.kit.steps import packed
from rulesets.starfinder.actions import declaring, previews
from rulesets.starfinder.actions.maneuvers import Maneuver, why_no_free_hand
from rulesets.starfinder.catalogue.tables import damage_dice
from rulesets.starfinder.combat import accuracy, figures, knowledge, space
from rulesets.starfinder.combat.checks import roll_check
from rulesets.starfinder.combat.dossier import fact_text
from rulesets.starfinder.combat.effects import afflict, through_next_turn
from rulesets.starfinder.combat.menu import TACTICS, action, mechs
from rulesets.starfinder.combat.movement import Put
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Step
from rulesets.starfinder.combat.state import Effect, Unit
from rulesets.starfinder.combat.stating import place_beside
from rulesets.starfinder.combat.strikes import Strike
from rulesets.starfinder.combat.traits import flagged

HURL_INCREMENT = 30
RARITY_DC = {"common": 5, "average": 10, "rare": 15}


@action("hurl", "full", section=TACTICS, when=mechs)
def hurl(plan: Plan) -> None:
    """Throw something at least two sizes smaller; it and its target take the damage. What can resist must be
    grappled first."""
    fight, unit = plan.fight, plan.unit
    plan.require(why_no_free_hand(unit))
    hands = declaring.take_up(plan, accuracy.bare_hands(unit, "grapple"))
    missile = replace(hands, types=("B",), range=HURL_INCREMENT, in_flight=True)

    def why_not(thing: Unit) -> str:
        if reason := accuracy.why_out_of_range(fight, unit, hands, thing):
            return reason
        marks = (foe for foe in plan.foes if foe is not thing)
        in_range = any(not accuracy.why_out_of_range(fight, unit, missile, foe) for foe in marks)
        return "" if in_range else f"There is nothing in range to throw {thing.name} at."

    small = [other for other in plan.others if other.sheet.size_rank <= unit.sheet.size_rank - 2]
    thing = plan.pick_unit("thing", "Throw", small, why_not, nothing="Nothing small enough to throw is in reach.")
    grade = "medium" if thing.sheet.size_rank >= unit.sheet.size_rank - 3 else "low"
    missile = replace(missile, name=f"a hurled {thing.name}", grade=grade, dice=damage_dice(unit.sheet.level, grade))
    target = declaring.pick_target(plan, missile, [foe for foe in plan.foes if foe is not thing])
    attack = declaring.declare(plan, missile)
    throw = Strike(attack, target.id, also_hurts=thing.id, afterwards=packed(ComeDown(thing.id, target.id)))
    declaring.provoke(plan, missile)
    if thing.up and thing.sheet.kind != "object":
        grab = replace(attack, weapon=hands, maneuver="grapple", aimed=())
        previews.preview(plan, grab, thing, damage=False)
        plan.then(Maneuver(grab, thing.id, instead=packed(throw), failed=packed(Fumble(unit.id))))
    else:
        plan.then(throw)
    previews.preview(plan, attack, target)
    plan.title = f"Hurl {thing.name} at {target.name}"
    declaring.conclude(plan, missile)
    plan.verb = "Hurl"


class ComeDown(Step, tag="come_down"):
    unit: str
    beside: str

    def run(self, play: Play) -> None:
        place_beside(play.fight, play[self.unit], play[self.beside])
        play.then(Put(self.unit, play[self.beside].at, 0))


class Fumble(Step, tag="fumble"):
    unit: str

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        if turn := play.fight.turn_of(unit):
            turn.add("move")
            play.tell("refunded", f"The hurl fails; {unit.name} gets a move action back.", unit)


def is_creature(unit: Unit) -> bool:
    return unit.sheet.kind in ("creature", "operator")


@action("scan", "move", section=TACTICS, when=mechs)
def scan(plan: Plan) -> None:
    """A Computers check to learn a target's figures, for good. Each repeat on one target costs 1 PP more."""
    fight, unit = plan.fight, plan.unit
    plan.require(f"{unit.name} is blinded." if flagged(unit, "blind") else "")

    def why_not(other: Unit) -> str:
        if flagged(other, "invisible") or not space.line_of_effect(fight, unit, other):
            return f"{other.name} cannot be seen clearly."
        return figures.why_no_pp(unit, other.scans.get(unit.id, 0))

    strangers = [foe for foe in plan.foes if foe.side != unit.side]
    target = plan.pick_unit("target", "Target", strangers, why_not, nothing="There is nothing to scan.")
    plan.spend(target.scans.get(unit.id, 0), "a repeated Scan")
    bonus = figures.skill(fight, unit, "computers", [fight.units[key] for key in plan.operators])
    plan.note(f"Computers {total(bonus):+}", bonus)
    plan.title = f"Scan {target.name}"
    plan.then(Scan(unit.id, target.id, bonus, plan.owner))


class Scan(Step, tag="scan"):
    unit: str
    target: str
    bonus: Breakdown
    owner: str

    def run(self, play: Play) -> None:
        unit, target = play[self.unit], play[self.target]
        target.scans[unit.id] = target.scans.get(unit.id, 0) + 1
        if is_creature(target):
            dc = RARITY_DC[target.sheet.rarity] + int(1.5 * target.sheet.cr)
        else:
            piloted = target.sheet.kind == "vehicle" or figures.conscious_crew(play.fight, target)
            dc = 10 + target.sheet.level * bool(piloted)
        margin = roll_check(play, unit, f"{unit.name} scans {target.name}.", self.bonus, dc, about=target).result - dc
        if margin < 0:
            return
        if is_creature(target):
            afflict(play, unit, Effect("scanned", through_next_turn(unit), part=target.id, note=target.name))
        play.then(Learn(unit.id, target.id, (1 if is_creature(target) else 2) + margin // 5, self.owner))


class Learn(Step, tag="learn"):
    unit: str
    target: str
    facts: int
    owner: str

    def run(self, play: Play) -> None:
        unit, target = play[self.unit], play[self.target]
        labels = knowledge.facts_about(target)
        learned = [fact for fact in labels if fact not in target.known]
        if self.facts < len(learned):
            question = f"Scan of {target.name}: choose a fact to learn ({self.facts} to go)."
            learned = [play.ask("scan", unit, question, [Choice(fact, labels[fact]) for fact in learned], self.owner)]
            play.then(*[replace(self, facts=self.facts - 1)] * (self.facts > 1))
        for fact in learned:
            target.known.append(fact)
            text = f"{target.name}, {labels[fact]}: {fact_text(play.fight, target, fact)}."
            play.tell("learned", text, unit, target, outcome=fact, outside="")
