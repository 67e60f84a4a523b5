"""The live view, and the summary."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.columns import Columns
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table as RichTable
from rich.text import Text

from warhost_client.crowd.report import Report, moment
from warhost_client.crowd.running import Run
from warhost_client.crowd.tables import Table, figure_tables, headline, shown, verdict_tables

LINE_EVERY_S = 5


def _drawn(tables: Iterable[Table]) -> Columns:
    drawn = []
    for heading, rows in tables:
        table = RichTable(box=None, pad_edge=False)
        for index, title in enumerate(heading):
            table.add_column(title, justify="right" if index and title != "Outcome" else "left")
        for row in rows:
            table.add_row(*map(Text, row))
        drawn.append(table)
    return Columns(drawn, padding=(1, 4))


@contextmanager
def live_view() -> Iterator[Callable[[Run], None]]:
    """On stderr. Where that is no terminal, it is a line now and then."""
    console, told = Console(stderr=True), {0}

    def show(run: Run) -> None:
        whole = [second for second, it in run.samples.items() if len(it) == run.plan.processes]
        if not whole:
            return
        now = moment(run, max(whole))
        line = f"{now['second']} of {run.plan.run_time:g} s: {now['playing']:,} playing"
        if console.is_terminal:
            live.update(Group(Text(f"{line}\n", "bold"), _drawn(figure_tables(now))), refresh=True)
        elif (stretch := now["second"] // LINE_EVERY_S) not in told:  # a busy run may skip seconds
            told.add(stretch)
            console.out(f"{line}, input p99 {shown(now['input_ms']['p99'])} ms")

    live = Live(console=console, auto_refresh=False, transient=True)
    if console.is_terminal:
        live.start()
    try:
        yield show
    finally:
        live.stop()


def print_report(report: Report) -> None:
    console = Console(highlight=False)
    console.print(Text(headline(report), "bold"))
    for reason in report["reasons"]:
        console.print(Text(reason))
    if report["no_server_figures"]:
        console.print(Text(f"No figures from the server: {report['no_server_figures']}."))
    for tables in (figure_tables(report), verdict_tables(report)):
        if listed := list(tables):
            console.print(Text(), _drawn(listed))
