"""Finds the wrong steps of a hand calculation by running the solver's own recipe on its values."""
