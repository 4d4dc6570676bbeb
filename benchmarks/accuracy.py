"""Prints how well the checker finds errors: in labelled write-ups, and in changed solutions."""

import argparse
import statistics
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from checking.homework import KINDS
from checking.labelled_works import FOLDER, judged_share, outcome_of, works_in
from checking.own_solutions import misplaced_changes

CHANGES = 8  # in each solution


def score_write_ups(folders: list[Path]) -> list[str]:
    """Print a row for each set, and return the faults. F1 is the harmonic mean of two shares."""
    print("| Set | Right works that pass | First errors located | F1 | Results judged | Unread |")
    print("|---|---|---|---|---|---|")
    faults = []
    for folder in folders:
        by_name = {work.name: outcome_of(work) for work in works_in(folder)}
        outcomes = list(by_name.values())
        right = [not each.fault for each in outcomes if not each.has_error]
        wrong = [not each.fault for each in outcomes if each.has_error]
        f1 = statistics.harmonic_mean([statistics.mean(half) for half in (right, wrong) if half])
        print(
            f"| {folder.name} | {sum(right)} of {len(right)} | {sum(wrong)} of {len(wrong)} "
            f"| {f1:.2f} | {judged_share(outcomes):.0%} | {sum(o.unread for o in outcomes)} |"
        )
        faults += [f"{folder.name}/{name}: {o.fault}" for name, o in by_name.items() if o.fault]
    return faults


def score_changes(seeds: range) -> list[str]:
    """Print the share of changed numbers that are put in their formula, and return the others."""
    problems = [(kind, seed) for kind in KINDS for seed in seeds]
    misplaced = [each for problem in problems for each in misplaced_changes(*problem, CHANGES)]
    total = len(problems) * CHANGES
    located = total - len(misplaced)
    print(f"\nChanged numbers put in their formula: {located} of {total} ({located / total:.1%})")
    return misplaced


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="folders of works (default: the tests')")
    parser.add_argument("--problems", type=int, default=5, help="of each kind, to change")
    parser.add_argument("--misses", action="store_true", help="list every miss")
    options = parser.parse_args()
    if empty := [folder for folder in options.sets if not works_in(folder)]:
        parser.error(f"{empty[0]} has no labelled works")

    misses = score_write_ups(options.sets or sorted({work.parent for work in works_in(FOLDER)}))
    if options.problems > 0:
        misses += score_changes(range(1, options.problems + 1))  # the tests use seed 0
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
