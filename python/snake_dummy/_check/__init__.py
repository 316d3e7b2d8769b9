"""The checker: running a solution, judging it, and explaining why it fails."""
