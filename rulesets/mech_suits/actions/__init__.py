"""One planning function for each thing that a seat can do. Its docstring is its help."""
