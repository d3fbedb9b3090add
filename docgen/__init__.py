"""Generates the manual's reference pages from the code. Run it with `python dev.py docs`."""

from pathlib import Path

from docgen import commands, findings, results, rules

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "reference"
NOTICE = "<!-- Generated from the code by `python dev.py docs`. Do not edit. -->"


def pages() -> dict[Path, str]:
    """The text that each generated page should have."""
    blocks = {
        "commands.md": commands.page(),
        "findings.md": findings.page(),
        "json.md": results.page(),
    }
    blocks |= {f"{key}-rules.md": rules.page(key) for key in rules.DEMOS}
    return {FOLDER / name: "\n\n".join([NOTICE, *page]) + "\n" for name, page in blocks.items()}
