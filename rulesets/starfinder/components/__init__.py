"""What each component does. Every feature named in the catalogue is an action or a trait registered here."""

from importlib import import_module

for _topic in ("limbs", "cores", "properties", "weapons", "armament", "cargo", "electronics", "mobility", "starmetal"):
    import_module(f"{__name__}.{_topic}")
