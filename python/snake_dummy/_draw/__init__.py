"""Pictures of a game, made through the public API alone."""
