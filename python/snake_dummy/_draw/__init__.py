"""Boards and replays, as text and as pages."""
