"""What each audience and seat is shown."""
