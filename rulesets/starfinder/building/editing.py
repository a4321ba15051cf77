"""Changing a design, one choice at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulesets.kit.bench import Change, with_change
from rulesets.kit.reading import as_data
from rulesets.starfinder.building.design import Design, as_design, fittings
from rulesets.starfinder.building.homebrew import Homebrew

LISTS = ("weapons", "aux")


def changed(design: Design, change: Change, homebrew: Sequence[Homebrew] = ()) -> Design:
    edited = as_design(with_change(as_data(design), change, LISTS), extra=homebrew)
    if change.field == "tier":
        # Weapons that were at the mech's tier stay at it.
        follow = (replace(w, level=edited.tier) if w.level == design.tier else w for w in edited.weapons)
        edited = replace(edited, weapons=tuple(follow))
    if change.field == "upper_limbs" and not fittings(edited).upper.choice:
        edited = replace(edited, upper_limbs_choice=None)
    return edited
