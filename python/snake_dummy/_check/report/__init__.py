"""What was found of one solution, and how that is told."""
