"""Parts that more than one game can use: dice, rolls, forms, prompts, boards and the builder's bench."""
