"""What each component does. Every feature named in the catalogue is an action or a trait registered here."""

from rulesets.starfinder.components import cargo, cores, electronics, limbs, mobility, properties, starmetal, weapons

__all__ = ["cargo", "cores", "electronics", "limbs", "mobility", "properties", "starmetal", "weapons"]
