"""Facts of the puzzle: its cells, its samples, and the mistakes that solutions make."""
