"""Decides whether earlier rounding explains a difference."""
