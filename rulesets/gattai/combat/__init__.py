"""The state of a fight, and the rules that move it on."""
