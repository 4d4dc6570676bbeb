"""Holds a written value against a computed one, allowing every free choice."""
