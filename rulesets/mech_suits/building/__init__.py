"""The way from a design or a form to a `Sheet`."""
