"""Matrices whose entries are exact, or can be enclosed to any precision."""
