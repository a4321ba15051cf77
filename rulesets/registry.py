"""The one way from the apps to a game."""

from rulesets.cutefinder.ruleset import CUTEFINDER
from rulesets.kit.contract import Ruleset
from rulesets.mechastellar.ruleset import MECHASTELLAR
from rulesets.starfinder.ruleset import STARFINDER

RULESETS: dict[str, Ruleset] = {ruleset.key: ruleset for ruleset in (STARFINDER, MECHASTELLAR, CUTEFINDER)}
DEFAULT = STARFINDER.key
