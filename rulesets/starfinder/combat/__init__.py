"""The state of a fight and the rules that resolve it."""
