from dataclasses import asdict
from typing import Annotated

import typer

from warhost.cli.options import AsJson, Seed
from warhost.cli.output import compile_progress, print_json, print_table, tracked
from warhost.core.errors import UserError

MOST_BATTLES = 1_000_000
MOST_WORK = 100_000_000

Controller = Annotated[
    str,
    typer.Argument(
        help="A script: random, attack_closest, attack_weakest, kiting, attack_value, nok_av, "
        "kiting_av. Or a search: pgs, ngs, abcd, uctcd, grouped, which may name its own "
        "evaluation, as in abcd:ltd2."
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
    world: Annotated[str, typer.Option(help="Where the archetypes come from.")] = "arena",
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
    """Score one combat controller against another, in the forward model."""
    from warhost.content.compiled import load_content
    from warhost.lab import duels
    from warhost.search.model import compile_search

    if battles % 2:
        raise UserError("--battles must be even, because each start is fought from both sides")
    first, second = (duels.contender(name, evaluation, work) for name in (a, b))
    content = load_content(world)
    tables = compile_search(content.world, content.book)
    armies = army or duels.standard_armies(tables)
    rosters = [duels.muster(tables, it, units) for it in armies]
    match = duels.Duel(tables.model, (first, second), rosters, start, seed)
    with compile_progress() as progress:
        duels.prepare(match, progress)
    bouts = list(tracked(duels.fight_on_every_core(match, battles), battles, "Fighting"))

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
        f"in {battles:,} battles of {units} v {units}, from {start} starts."
    )
