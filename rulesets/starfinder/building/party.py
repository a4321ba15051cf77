"""The party's pool of Mech Points, and the rules on splitting it."""

from collections.abc import Sequence

from rulesets.starfinder.building.design import Design
from rulesets.starfinder.building.problems import Problem

POINTS_PER_LEVEL = 15
MOST_TIMES_THE_SMALLEST = 3


def pool(levels: Sequence[int]) -> int:
    return POINTS_PER_LEVEL * sum(levels)


def tier_cap(levels: Sequence[int]) -> int:
    """The average party level, adjusted for a small or a large party, plus 1."""
    average = (2 * sum(levels) + len(levels)) // (2 * len(levels))
    return average - (len(levels) < 4) + (len(levels) >= 6) + 1


def assigned(designs: Sequence[Design]) -> list[float]:
    """A design with no points assigned is a sketch, and takes nothing from the pool."""
    return [design.budget for design in designs if design.budget is not None]


def party_problems(design: Design, levels: Sequence[int], designs: Sequence[Design]) -> list[Problem]:
    found, shares = [], assigned(designs)
    if levels and design.tier > tier_cap(levels):
        found.append(Problem("tier_cap", f"tier {design.tier} is above this party's cap of {tier_cap(levels)}"))
    if design.budget is None or not shares:
        return found
    if levels and sum(shares) > pool(levels):
        found.append(Problem("pool_exceeded", f"{sum(shares):g} MP are assigned; the party has {pool(levels)}"))
    if max(shares) > MOST_TIMES_THE_SMALLEST * min(shares) and design.budget in (min(shares), max(shares)):
        found.append(
            Problem("three_times", f"the largest share is {max(shares):g} MP and the smallest {min(shares):g}")
        )
    return found
