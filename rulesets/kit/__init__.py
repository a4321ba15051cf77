"""Parts that more than one game can use: dice, rolls, forms, prompts and boards."""
