"""Options, quantities, steps, mistakes and proposals from which methods are put together."""
