"""Starfinder mech combat: several operators, one mech, one pool of actions."""
