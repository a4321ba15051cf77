"""Cutefinder mecha: piloted constructs for Pathfinder."""
