"""Solutions and handouts, which render and save themselves."""
