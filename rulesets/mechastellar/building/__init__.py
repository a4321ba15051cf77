"""From a design, a typed profile or a pilot to the figures that fight."""
