"""The little Markdown that generated pages are written in, and that tests read examples from."""

import re
from collections.abc import Iterable
from pathlib import Path


def table(heading: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [heading, " | ".join("---" for _ in heading.split("|"))]
    lines += (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
    return "\n".join(f"| {line} |" for line in lines)


def anchor(heading: str) -> str:
    """What a link to that heading has after its #."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def examples(page: Path) -> list[tuple[str, str]]:
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
