"""What a GM may set for a campaign. The building tables are edited as homebrew."""

from typing import Annotated

from msgspec import Meta, Struct


def _rule(title: str, description: str) -> Meta:
    return Meta(title=title, description=description)


class HouseRules(Struct, frozen=True):
    version: int = 1
    driving_dc: Annotated[
        int, Meta(ge=0, le=40), _rule("Driving DC in combat", "Ultimate Combat's is 20. With no foe left up it is 5.")
    ] = 20
    mecha_initiative: Annotated[
        bool, _rule("Initiative from the mecha's Dexterity", "Our default is the pilot's own initiative.")
    ] = False
    wrecked_at_zero: Annotated[
        bool, _rule("Wrecked at exactly 0 HP", "Our reading is that a mecha at 0 is broken, and still works.")
    ] = False
    broken_keeps_speed: Annotated[
        bool, _rule("A broken mecha keeps its stride", "Our default halves its speed as a creature, as for a vehicle.")
    ] = False
    best_reduction_only: Annotated[
        bool, _rule("Hardness and DR do not add up", "Only the greater comes off a hit. Our reading takes off both.")
    ] = False
    halve_energy: Annotated[
        bool, _rule("Halve energy damage to mecha", "As for objects, before hardness. Our default does not.")
    ] = False
    halve_ranged: Annotated[
        bool, _rule("Halve ranged weapon damage to mecha", "As for vehicles, before hardness. Our default does not.")
    ] = False
    must_be_built: Annotated[
        bool, _rule("Mecha must be built or bought", "Our default lets a new design fight at once, as the party's own.")
    ] = False
    repairs_by_size: Annotated[
        bool, _rule("Repair costs grow with size", "Times the size modifier. Our reading is the material's bare price.")
    ] = False
    modify_at_half: Annotated[
        bool, _rule("Modifying costs half the difference", "As raw materials do. Our reading is the whole difference.")
    ] = False
