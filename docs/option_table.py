"""Writes the table of options.md from the methods' records."""

import re
from pathlib import Path

from stepwise.core.registry import METHODS, OPTIONS, methods_with

PAGE = Path(__file__).with_name("options.md")


def renewed(page: str) -> str:
    groups: dict[str, list[str]] = {}
    for name, option in OPTIONS.items():
        methods = methods_with(name)
        title = "Every method" if len(methods) == len(METHODS) else ", ".join(methods)
        choices = ", ".join(f"`{choice}`" for choice in option.choices)
        meaning = f"{option.help} {choices}".strip().replace("|", r"\|").replace("<", r"\<")
        short = f" `{option.short}`" if option.short else ""
        groups.setdefault(title, []).append(f"| `{name}`{short} | {meaning} |")
    rows = ["| Option | Meaning |", "|---|---|"]
    for title in sorted(groups, key=lambda each: (each != "Every method", -each.count(","))):
        rows += [f"| **{title}** ||", *groups[title]]
    table = "\n\n" + "\n".join(rows) + "\n\n"
    return re.sub(r"(?s)(?<=this table\. -->).*(?=<!-- end)", lambda _: table, page)


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text("utf-8")), "utf-8")
