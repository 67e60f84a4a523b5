"""What commands print. Results go to stdout; progress and errors go to stderr."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import typer

from warhost.core.errors import UserError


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
