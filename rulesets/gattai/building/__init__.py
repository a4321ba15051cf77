"""Parts, designs, characters and foes, and the way from each to its figures."""
