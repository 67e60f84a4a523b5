"""What each kind of interface reports."""

from collections.abc import Iterable

Timings = dict[str, float]  # by the name of a call


def require_all(kind: str, offered: Iterable[str], timed: Iterable[str]) -> None:
    if forgotten := sorted(set(offered) - set(timed)):
        raise LookupError(f"benchmarks/interfaces has no call for these {kind}: {forgotten}")
