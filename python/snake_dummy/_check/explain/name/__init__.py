"""Naming mistakes: we put known ones into a right program, and see which give the same answers."""
