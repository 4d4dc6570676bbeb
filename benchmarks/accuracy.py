"""Prints how well the checker finds errors: in labelled write-ups, and in changed solutions."""

import argparse
import statistics
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from checking.homework import KINDS
from checking.labelled_works import FOLDER, judged_share, outcome_of, works_in
from checking.own_solutions import outcomes

CHANGES = 8  # in each solution


def score_write_ups(folders: list[Path]) -> list[str]:
    """Print a row for each set, and return the faults. F1 is the harmonic mean of two shares."""
    print("| Set | Right works that pass | First errors located | F1 | Results judged | Unread |")
    print("|---|---|---|---|---|---|")
    faults = []
    for folder in folders:
        by_name = {work.name: outcome_of(work) for work in works_in(folder)}
        works = list(by_name.values())
        right = [not each.fault for each in works if not each.has_error]
        wrong = [not each.fault for each in works if each.has_error]
        f1 = statistics.harmonic_mean([statistics.mean(half) for half in (right, wrong) if half])
        print(
            f"| {folder.name} | {sum(right)} of {len(right)} | {sum(wrong)} of {len(wrong)} "
            f"| {f1:.2f} | {judged_share(works):.0%} | {sum(o.unread for o in works)} |"
        )
        faults += [f"{folder.name}/{name}: {o.fault}" for name, o in by_name.items() if o.fault]
    return faults


def score_changes(seeds: range) -> list[str]:
    """Print the share of changed numbers that are put in their formula, and return the others."""
    changes = [each for kind in KINDS for seed in seeds for each in outcomes(kind, seed, CHANGES)]
    print("\n| Changed numbers | Put in their formula |\n|---|---|")
    for name, group in (("All", changes), ("Errors", [c for c in changes if c.is_error])):
        located = sum(each.is_located for each in group)
        print(f"| {name} | {located} of {len(group)} ({located / len(group):.1%}) |")
    return [each.place for each in changes if not each.is_located]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="folders of works (default: the tests')")
    parser.add_argument("--problems", type=int, default=5, help="of each kind, to change")
    parser.add_argument("--seed", type=int, default=1, help="of the first; the tests use 0")
    parser.add_argument("--misses", action="store_true", help="list every miss")
    options = parser.parse_args()
    if empty := [folder for folder in options.sets if not works_in(folder)]:
        parser.error(f"{empty[0]} has no labelled works")

    misses = score_write_ups(options.sets or sorted({work.parent for work in works_in(FOLDER)}))
    if options.problems > 0:
        misses += score_changes(range(options.seed, options.seed + options.problems))
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
