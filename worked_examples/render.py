"""Writes each problem's solution beside it. Run this after a change to what Stepwise prints."""

from pathlib import Path

import stepwise

for problem in sorted(Path(__file__).parent.glob("*.toml")):
    solution = stepwise.solve(problem)
    for ending in (".md", ".tex"):
        solution.save(problem.with_suffix(ending))
