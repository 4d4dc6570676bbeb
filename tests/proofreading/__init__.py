"""Reads a rendered derivation back and checks its mathematics, with no code of Stepwise's."""

from proofreading.reader import Report, proofread

__all__ = ["Report", "proofread"]
