from rulesets.kit.contract import Ruleset
from rulesets.starfinder.table import StarfinderTable
from rulesets.starfinder.workshop import StarfinderWorkshop

STARFINDER = Ruleset("starfinder", "Starfinder mechs", StarfinderTable(), StarfinderWorkshop())
