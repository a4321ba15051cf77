"""What d20 games on the square board with fixed initiative share. It holds no rule of any one of them."""
