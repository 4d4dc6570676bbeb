"""Generates problems that can be worked by hand: it proposes data, and the solver checks it."""
