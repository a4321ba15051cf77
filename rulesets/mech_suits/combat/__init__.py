"""The state of a fight, and the steps that resolve it."""
