"""Does what a page of the manual tells its reader to do."""

import re
import shlex
import subprocess

from typer.testing import CliRunner

from docs.markdown import examples
from tests.conftest import ROOT
from tests.servers import TOKEN, environment
from warhost.cli import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_of(page, language):
    return [text for kind, text in examples(ROOT / page) if kind == language]


def edit(folder, language, text):
    """A block is a diff, or begins with a comment that names its file."""
    heading, _, body = text.partition("\n")
    if language == "diff":
        path, lines = folder / heading.removeprefix("--- "), body.splitlines(keepends=True)
        old, new = ("".join(it[1:] for it in lines if it[0] != sign) for sign in "+-")
        whole = "\n" + path.read_text("utf-8")
        assert whole.count(f"\n{old}") == 1, f"{path.name} should have these lines once:\n{old}"
        path.write_text(whole.replace(f"\n{old}", f"\n{new}")[1:], "utf-8")
    else:
        name, at_the_end = re.fullmatch(r"# (\S+?)(, at the end)?", heading).groups()
        with (folder / name).open("a" if at_the_end else "w", encoding="utf-8") as file:
            file.write(body)


def sessions(console):
    """Each command of a `console` block, with the lines that it is said to print."""
    for session in console.removeprefix("$ ").split("\n$ "):
        command, *lines = session.splitlines()
        yield command, lines


def run(command):
    """In this process, which saves the seconds that another would take to start."""
    program, *arguments = shlex.split(command, comments=True)
    assert program == "warhost"
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def shell(block, folder):
    settings = environment(WARHOST_ADMIN_TOKEN=TOKEN, no_proxy="*")
    return subprocess.check_output(["bash", "-ec", block], cwd=folder, text=True, env=settings)


def check_printed(output, promised):
    """The promised lines come in that order, and `…` in one stands for anything."""
    lines = iter(output.splitlines())
    for line in promised:
        pattern = ".*".join(map(re.escape, line.split("…")))
        assert any(re.fullmatch(pattern, it) for it in lines), f"no {line!r} in:\n{output}"
