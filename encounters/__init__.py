"""Fights: the arbiter, the log, and the live table."""
