"""What each audience and seat is shown. Nothing else of a fight reaches a template."""
