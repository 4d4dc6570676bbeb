"""Checks each link of a work's chains on its own, which needs no names for the results."""
