"""The public functions that put running, judging, explaining and rendering together."""
