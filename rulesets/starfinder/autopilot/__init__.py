"""Playing a combatant from its own menu, on what its side knows."""
