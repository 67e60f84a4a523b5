"""What commands print. Results go to stdout; progress and errors go to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost.lab.batch import Comparison

Item = TypeVar("Item")


def print_json(result: Any) -> None:
    print(json.dumps(result))


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except UserError as error:
            if options.get("as_json"):
                print_json({"errors": error.details()})
            print(error, file=sys.stderr)
            raise typer.Exit(1) from None

    return run


@contextmanager
def compile_progress() -> Iterator[Callable[[int, int], None]]:
    """Yields a callback for `prepare`. Nothing is shown unless something needs compiling."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns()[:2], MofNCompleteColumn(), console=console, transient=True
    )
    task = bar.add_task("Compiling kernels (first start only)")

    def show(done: int, total: int) -> None:
        if console.is_terminal:
            bar.start()
            bar.update(task, completed=done, total=total)
        elif done % 5 == 0 or done == total:
            print(
                f"Compiling kernels (first start only): {done}/{total}", file=sys.stderr, flush=True
            )

    try:
        yield show
    finally:
        if console.is_terminal:
            bar.stop()


def tracked(items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
    """`items`, with a progress bar if stderr is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        items, description, total, console=console, transient=True, disable=not console.is_terminal
    )


@contextmanager
def counting(total: int, description: str) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.advance(task, done)


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column to the left, and the rest to the right."""
    lines = [[str(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *rest in lines:
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        print("  ".join([first.ljust(widths[0]), *cells]).rstrip())


def print_outcomes(labels: list[str], outcomes: dict[str, "Comparison"]) -> None:
    rows = []
    for name, it in outcomes.items():
        compared = (
            [it.other, it.difference, "*" * it.difference.excludes_zero] if it.difference else []
        )
        rows.append([name, it.world, *compared])
    print_table(["Mean, 95% interval", *labels, *["Difference", ""] * (len(labels) > 1)], rows)
    if len(labels) > 1:
        print("* The interval excludes zero.")


def clock(tick: int) -> str:
    from warhost.core.schema import TICKS_PER_S

    return "{}:{:02}".format(*divmod(tick // TICKS_PER_S, 60))
