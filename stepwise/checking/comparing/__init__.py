"""Compares a written value with a computed one, allowing any free sign, length or basis."""
