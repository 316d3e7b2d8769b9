"""Habits: what works at home and fails on a judge, whatever the logic."""
