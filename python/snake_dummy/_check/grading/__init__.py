"""Many solutions at once: whose each is, their grades, and the sheets."""
