"""Weapons, equipment and combat roles. Each struct is also its homebrew form."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from rulesets.kit.errors import Unreadable
from rulesets.kit.homebrew import Brewable
from rulesets.kit.inches import inches
from rulesets.kit.reading import plain

CLASH_RANGE = 1

Shield = Literal["none", "shield", "melee shield", "super shield"]
SHIELD_KINDS: tuple[Shield, ...] = ("super shield", "shield", "melee shield", "none")
"""Best first."""
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Slots = Annotated[int, Meta(ge=0, le=4)]


class Part(Brewable, frozen=True, kw_only=True):
    version: int = 1

    def check(self) -> None:
        super().check()
        if plain(self.name) == plain(FISTS.name):
            raise Unreadable("Every unit already has fists. Give this another name.")


class Weapon(Part, frozen=True, kw_only=True, tag="weapon"):
    """Weapon"""

    damage: Annotated[int, Meta(ge=1, le=10_000)] = 100
    pen: Annotated[int, Meta(ge=0, le=12, title="PEN")] = 0
    ap: Annotated[int, Meta(ge=1, le=20, title="AP for each attack")] = 1
    range: Annotated[int, Meta(ge=1, le=150, title="Range in inches")] = 12
    slots: Slots = 1
    melee: Annotated[bool, Meta(description="At range 1 it Clashes. Further out, it rolls against Evade.")] = False
    defensive: Annotated[bool, Meta(description="It can be fired at a charging foe.")] = False
    indirect: Annotated[bool, Meta(description="It needs no line of sight, and gets no tactical advantage.")] = False
    area: Annotated[bool, Meta(description="It costs 1 more Pilot Skill to dodge.")] = False

    def check(self) -> None:
        super().check()
        if self.melee and self.defensive:
            raise Unreadable("A melee weapon cannot be used for defensive fire.")

    @property
    def clashes(self) -> bool:
        return self.melee and self.range <= CLASH_RANGE

    @property
    def text(self) -> str:
        traits = (name for name in ("melee", "defensive", "indirect", "area") if getattr(self, name))
        return " · ".join((f"{self.damage} damage", f"PEN {self.pen}", f"{self.ap} AP", inches(self.range), *traits))


class Boost(Part, frozen=True, kw_only=True):
    """Something that adds to a unit's figures."""

    hp: Annotated[int, Meta(ge=-1000, le=5000, title="HP")] = 0
    ap: Annotated[Bonus, Meta(title="AP")] = 0
    ranged: Annotated[Bonus, Meta(title="Ranged Attack")] = 0
    melee: Annotated[Bonus, Meta(title="Melee Attack")] = 0
    evade: Bonus = 0
    move: Bonus = 0
    sensors: Bonus = 0
    armor: Annotated[int, Meta(ge=-5, le=5, title="Armor Save better by")] = 0


class Equipment(Boost, frozen=True, kw_only=True, tag="equipment"):
    """Equipment"""

    slots: Slots = 1
    weight: Annotated[int, Meta(ge=0, le=10, description="Each point is -1 Move and -1 Evade.")] = 0
    shield: Annotated[Shield, Meta(title="Works as a shield")] = "none"


class Role(Boost, frozen=True, kw_only=True, tag="role"):
    """Combat role"""


class FrameType(Boost, frozen=True, kw_only=True, tag="frame_type"):
    extra_slots: int = 0


Homebrew = Weapon | Equipment | Role
P = TypeVar("P", bound=Part)


def _shelf(*parts: P) -> dict[str, P]:
    return {plain(part.name): part for part in parts}


FISTS = Weapon(name="Fists", range=CLASH_RANGE, melee=True, slots=0)
WEAPONS = _shelf(
    Weapon(name="Machine Gun", damage=100, pen=0, ap=1, range=18, slots=2, defensive=True),
    Weapon(name="Blaster", damage=300, pen=1, ap=2, range=12, defensive=True),
    Weapon(name="Howitzer Hands", damage=200, pen=0, ap=1, range=12, defensive=True),
    Weapon(name="Sidewinder Cannon", damage=300, pen=1, ap=2, range=24),
    Weapon(name="Beam Rifle", damage=400, pen=2, ap=2, range=24),
    Weapon(name="Hi-Power Beam Rifle", damage=400, pen=3, ap=3, range=24),
    Weapon(name="Giant Bazooka", damage=500, pen=2, ap=3, range=18),
    Weapon(name="180mm Cannon", damage=300, pen=1, ap=2, range=36),
    Weapon(name="Heated Blade", damage=400, pen=2, range=1, melee=True),
    Weapon(name="Beam Blade", damage=500, pen=3, range=1, melee=True),
    Weapon(name="Whip", damage=200, pen=1, range=6, melee=True),
    Weapon(name="Boomerang", damage=200, pen=1, range=6, melee=True),
)
EQUIPMENT = _shelf(
    Equipment(name="Shield", shield="shield"),
    Equipment(name="Melee Shield", shield="melee shield"),
    Equipment(name="Super Shield", shield="super shield", slots=2),
    Equipment(name="Reinforced Exoskeleton", hp=100),
    Equipment(name="Reinforced Armor", armor=1, weight=1),
)
ROLES = _shelf(
    Role(name="Versatile", ranged=3, melee=3, ap=2),
    Role(name="Gunner", ranged=5, ap=4, evade=-3),
    Role(name="Battler", melee=5, move=4, evade=1),
    Role(name="Hi-Mobility", evade=4, move=4),
)
FRAME_TYPES = _shelf(
    FrameType(name="Standard"),
    FrameType(name="Indomitable", hp=300),
    FrameType(name="Heavy Arms", extra_slots=3),
    FrameType(name="Assault", ap=3),
)

# The figures that the designers' posts do not give.
OURS = {
    "Machine Gun": "range",
    "Blaster": "PEN, AP and range",
    "Howitzer Hands": "damage, PEN, AP and range",
    "Sidewinder Cannon": "PEN, AP and range",
    "Beam Rifle": "PEN and range",
    "Hi-Power Beam Rifle": "damage and range",
    "Giant Bazooka": "AP and range",
    "180mm Cannon": "damage, PEN and range",
    **dict.fromkeys(("Heated Blade", "Beam Blade", "Whip", "Boomerang"), "damage, PEN and AP"),
    **dict.fromkeys(("Shield", "Melee Shield", "Super Shield"), "slots"),
    "Battler": "Melee Attack",
    "Hi-Mobility": "Evade and Move",
}


class Catalogue(Struct, frozen=True):
    """By plain name."""

    weapons: dict[str, Weapon]
    equipment: dict[str, Equipment]
    roles: dict[str, Role]


def catalogue(homebrew: Iterable[Homebrew] = ()) -> Catalogue:
    """Homebrew with a name that is already there takes its place, and the later of two wins."""
    parts = list(homebrew)

    def shelf(book: dict[str, P], kind: type[P]) -> dict[str, P]:
        return book | _shelf(*(part for part in parts if isinstance(part, kind)))

    return Catalogue(shelf(WEAPONS, Weapon), shelf(EQUIPMENT, Equipment), shelf(ROLES, Role))
