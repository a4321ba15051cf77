"""What a seat can do, each as one planning function. A docstring is its help."""
