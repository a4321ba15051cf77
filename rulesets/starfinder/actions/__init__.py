"""The actions that need no component. Each module registers its own; menus list them in this order."""

from importlib import import_module

_FOR_COMBATANTS = (
    "attacks",
    "moves",
    "doors",
    "special",
    "maneuvers",
    "stances",
    "skills",
    "timing",
    "crew",
    "improvised",
)

for _topic in (*_FOR_COMBATANTS, "tools", "mapping", "adjusting", "editing", "directing"):
    import_module(f"{__name__}.{_topic}")
