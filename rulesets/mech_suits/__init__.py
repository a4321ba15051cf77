"""Mech suits for fifth-edition games: a pilot and a suit fight as one creature."""
