"""Gattai Gladiators: starships that combine into one robot."""
