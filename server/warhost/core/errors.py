"""Errors that are the user's to fix, and help with wording them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

MOST_NAMES_LISTED = 20


class UserError(Exception):
    """Bad input. Commands print the message alone, with no traceback."""

    def details(self) -> list[dict[str, Any]]:
        """For `--json`."""
        return [{"message": str(self)}]


class ConflictError(UserError):
    """It would undo what someone else has done meanwhile."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, and what was probably meant."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    complaint = f"unknown {kind} {name!r}"
    if not by_folded:
        return f"{complaint}; none is defined"
    folded = name.casefold()[:100]
    if close := get_close_matches(folded, by_folded, n=1):
        return f"{complaint}; did you mean {by_folded[close[0]]!r}?"
    if len(by_folded) <= MOST_NAMES_LISTED:
        return f"{complaint}; choose from {', '.join(by_folded.values())}"
    nearest = get_close_matches(folded, by_folded, n=1, cutoff=0)[0]
    return f"{complaint}; the nearest is {by_folded[nearest]!r}"


def position_of(kind: str, name: str, known: Iterable[str]) -> int:
    if name not in (listed := list(known)):
        raise UserError(unknown_name(kind, name, listed))
    return listed.index(name)


class MistakesError(ValueError):
    """Raised by a schema validator to blame entries of its value, each by key or index."""

    def __init__(self, by_key: Mapping[Any, str]) -> None:
        super().__init__("; ".join(by_key.values()))
        self.by_key = by_key
