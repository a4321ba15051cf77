"""One planning function for each action. Its docstring is what the player reads."""
