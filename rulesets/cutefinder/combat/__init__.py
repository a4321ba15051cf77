"""A fight: its state, and the steps that resolve it."""
