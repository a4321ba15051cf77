"""Foes that a GM types in from a stat block."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from rulesets.mech_suits.building import statlines
from rulesets.mech_suits.building.characters import AttacksPerAction, Scores
from rulesets.mech_suits.building.statlines import (
    ArmorClass,
    Attacks,
    ConditionList,
    Guards,
    HitPoints,
    Name,
    Notes,
    Proficiencies,
    Speed,
    Threshold,
)
from rulesets.mech_suits.sheet import SIZES, Guard, Sheet, Size

OBJECT_IMMUNITIES = Guard(("poison", "psychic"))


class Defenses(Struct, frozen=True):
    threshold: Threshold = 0
    proficient: Proficiencies = ""
    resistances: Guards = ""
    immunities: Guards = ""
    vulnerabilities: Guards = ""
    condition_immunities: ConditionList = ""


class Creature(Struct, frozen=True, kw_only=True):
    """Creature, vehicle or object"""

    version: int = 1
    name: Name
    kind: Annotated[Literal["creature", "vehicle", "object"], Meta(description="An object takes no turns.")] = (
        "creature"
    )
    size: Annotated[Size, Meta(extra={"order": SIZES})] = "medium"
    hp: HitPoints
    ac: ArmorClass
    speed: Speed = 30
    proficiency: Annotated[int, Meta(ge=0, le=10, title="Proficiency bonus")] = 2
    xp: Annotated[int, Meta(ge=0, le=1_000_000, title="XP")] = 0
    attacks: AttacksPerAction = 1
    weapons: Annotated[Attacks, Meta(title="Attacks")] = ""
    targets_parts: Annotated[bool, Meta(title="Can target parts")] = False
    notes: Notes = ""
    scores: Annotated[Scores, Meta(title="Ability scores")] = Scores()
    defenses: Defenses = Defenses()

    def sheet(self) -> Sheet:
        defenses = self.defenses
        return Sheet(
            kind=self.kind,
            summary=f"{self.size.title()} {self.kind}",
            size=self.size,
            hp=self.hp,
            ac=self.ac,
            speed=0 if self.kind == "object" else self.speed,
            scores=asdict(self.scores),
            threshold=defenses.threshold,
            resistances=statlines.guards(defenses.resistances),
            immunities=statlines.guards(defenses.immunities) + (OBJECT_IMMUNITIES,) * (self.kind != "creature"),
            vulnerabilities=statlines.guards(defenses.vulnerabilities),
            condition_immunities=statlines.conditions(defenses.condition_immunities),
            weapons=statlines.attacks(self.weapons),
            notes=self.notes,
            xp=self.xp,
            proficiency=self.proficiency,
            proficient=statlines.proficiencies(defenses.proficient),
            attacks=self.attacks,
            targets_parts=self.targets_parts,
        )
