from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from warhost.cli.options import AsJson, Seed
from warhost.cli.output import compile_progress, print_json, print_table, tracked
from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost.lab.duels import Bout, Contender

MOST_BATTLES = 1_000_000
MOST_WORK = 100_000_000

Controller = Annotated[
    str,
    typer.Argument(
        help="A script: random, attack_closest, attack_weakest, kiting, attack_value, nok_av, "
        "kiting_av. Or a search: pgs, ngs, abcd, uctcd, grouped, which may name its own "
        "evaluation, as in abcd:ltd2. With --live, also classic, unmanaged, or a tactics."
    ),
]


def duel(
    a: Controller,
    b: Controller,
    units: Annotated[int, typer.Option(help="On each side, up to 64.")] = 8,
    battles: Annotated[
        int, typer.Option(min=2, max=MOST_BATTLES, help="Even: each start is fought both ways.")
    ] = 100,
    army: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A+B",
            help="Archetypes that share each side evenly. Repeat it for armies that take turns. "
            "The arena's five standard armies if not given.",
        ),
    ] = None,
    start: Annotated[
        str, typer.Option(help="symmetric, with the sides mixed together, or separated.")
    ] = "symmetric",
    world: Annotated[
        str | None,
        typer.Option(help="Where the archetypes come from: arena, or with --live the library."),
    ] = None,
    live: Annotated[
        bool, typer.Option("--live", help="Fight in the real simulation, not the forward model.")
    ] = False,
    work: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_WORK, help="A search's limit a decision, in unit actions."),
    ] = None,
    evaluation: Annotated[
        str, typer.Option(help="For searches: playout, ltd, ltd2 or lanchester.")
    ] = "playout",
    seed: Seed = 1,
    as_json: AsJson = False,
) -> None:
    """Score one combat controller against another."""
    from warhost.lab import duels

    if battles % 2:
        raise UserError("--battles must be even, because each start is fought from both sides")
    if live and (work or evaluation != "playout" or ":" in a + b or start != "symmetric"):
        raise UserError(
            "--start, --work and --evaluation are for the model; --live takes the tactics' own"
        )
    if live:
        armies, coming = _in_the_world(a, b, army, units, world, seed, battles)
        start = "live"
    else:
        contenders = duels.contender(a, evaluation, work), duels.contender(b, evaluation, work)
        armies, coming = _in_the_model(contenders, army, units, world, start, seed, battles)
    bouts = list(tracked(coming, battles, "Fighting"))

    result = duels.tally(bouts)
    fought = {name: [it for it in bouts if armies[it.army] == name] for name in armies}
    by_army = {name: duels.tally(its) for name, its in fought.items() if its}
    if as_json:
        set_up = {"a": a, "b": b, "units": units, "battles": battles, "start": start, "seed": seed}
        armies_json = {name: asdict(it) for name, it in by_army.items()}
        print_json(set_up | asdict(result) | {"armies": armies_json})
        return
    print_table(
        ["Army", "Wins", "Draws", "Losses", "Score"],
        ([name, it.wins, it.draws, it.losses, f"{it.score:.2f}"] for name, it in by_army.items()),
    )
    low, high = result.interval
    print(
        f"{a} scores {result.score:.3f} against {b} (95% interval {low:.3f} to {high:.3f}) "
        f"in {battles:,} battles of {units} v {units}, "
        + ("in the live world." if live else f"from {start} starts.")
    )


def _in_the_model(
    contenders: tuple["Contender", "Contender"],
    army: list[str] | None,
    units: int,
    world: str | None,
    start: str,
    seed: int,
    battles: int,
) -> tuple[Sequence[str], Iterator["Bout"]]:
    from warhost.content.compiled import load_content
    from warhost.lab import duels
    from warhost.search.model import compile_search

    content = load_content(world or "arena")
    tables = compile_search(content.world, content.book)
    armies = army or duels.standard_armies(tables)
    rosters = [duels.muster(tables, it, units) for it in armies]
    match = duels.Duel(tables.model, contenders, rosters, start, seed)
    with compile_progress() as progress:
        duels.prepare(match, progress)
    return armies, duels.fight_on_every_core(match, battles)


def _in_the_world(
    a: str, b: str, army: list[str] | None, units: int, world: str | None, seed: int, battles: int
) -> tuple[Sequence[str], Iterator["Bout"]]:
    from warhost.lab import live_duels
    from warhost.simulation import prepare

    armies = army or [live_duels.USUAL_ARMY]
    pairs = live_duels.set_up(a, b, armies, units, world)
    with compile_progress() as progress:
        prepare(pairs[0][0], progress)
    return armies, live_duels.fight_on_every_core(pairs, seed, battles)
