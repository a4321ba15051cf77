"""The one way from the apps to a game."""

from rulesets.kit.contract import Ruleset
from rulesets.starfinder.ruleset import STARFINDER

RULESETS: dict[str, Ruleset] = {ruleset.key: ruleset for ruleset in (STARFINDER,)}
DEFAULT = STARFINDER.key
