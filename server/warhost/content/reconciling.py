"""Two people's edits of one text, made one where they do not touch."""

from difflib import SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    start: int  # this and the next are lines of the text that both began from
    end: int
    lines: tuple[str, ...]


class Reconciled(NamedTuple):
    text: str
    clashes: list[int]  # lines of it, from 1, that stand in place of a change of theirs


def _changes(base: list[str], edited: list[str]) -> set[Change]:
    steps = SequenceMatcher(None, base, edited).get_opcodes()
    return {Change(a, b, tuple(edited[c:d])) for kind, a, b, c, d in steps if kind != "equal"}


def reconciled(base: str, ours: str, theirs: str) -> Reconciled:
    """Where both changed the same lines or neighbouring ones, ours is kept, and is a clash."""
    texts = base, ours, theirs
    lines, *edits = (it.replace("\r\n", "\n").splitlines(keepends=True) for it in texts)
    was_crlf, *are_crlf = ("\r\n" in it for it in texts)
    newline = "\r\n" if (all(are_crlf) if was_crlf else any(are_crlf)) else "\n"
    own, other = (_changes(lines, it) for it in edits)
    touching = {
        (mine, it)
        for mine in own - other
        for it in other - own
        if mine.start <= it.end and it.start <= mine.end
    }
    clashing, dropped = {mine for mine, _ in touching}, {it for _, it in touching}
    result, clashes, done = list[str](), [], 0
    for change in sorted((own | other) - dropped):
        result += lines[done : change.start]
        clashes += [len(result) + 1] * (change in clashing)
        result += change.lines
        done = change.end
    return Reconciled("".join(result + lines[done:]).replace("\n", newline), clashes)
