"""The actions that need no component. Each module registers its own; menus list them in this order."""

from importlib import import_module

for _topic in (
    "attacks",
    "moves",
    "maneuvers",
    "stances",
    "special",
    "skills",
    "timing",
    "crew",
    "improvised",
    "tools",
):
    import_module(f"{__name__}.{_topic}")
