"""Finds the cause of a wrong value, and a check that would have caught it."""
