from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.options import AsJson, Seed, Settings, World, params_from
from warhost.cli.output import compile_progress, print_json
from warhost.core.errors import UserError

LONGEST_RUN_S = 30 * 86400


def sim(
    world: World = "greenvale",
    seconds: Annotated[float, typer.Option(help="How much of the world's time to run.")] = 60,
    seed: Seed = 1,
    load: Annotated[
        Path | None, typer.Option(help="Carry on from a saved state, with its seed.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Save the state at the end.")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Run a world without a server, as fast as it will go."""
    from warhost.content.compiled import load_content
    from warhost.core.schema import TICKS_PER_S
    from warhost.lab.headless import run
    from warhost.simulation import Simulation, prepare
    from warhost.storage.snapshots import load_snapshot, save_snapshot

    if not 0 <= seconds <= LONGEST_RUN_S:
        raise UserError(f"--seconds must be from 0 to {LONGEST_RUN_S:,}")
    if save and (save.is_dir() or not save.parent.is_dir()):
        raise UserError(f"--save needs a file's name in a folder that exists, not {save}")
    content = load_content(world, params_from(settings))
    with compile_progress() as progress:
        prepare(content, progress)
    simulation = load_snapshot(content, load) if load else Simulation(content, seed)
    report = run(simulation, seconds)
    if save:
        save_snapshot(simulation, save)
    if as_json:
        print_json(asdict(report))
        return
    for news in report.news:
        minutes, second = divmod(news["tick"] // TICKS_PER_S, 60)
        print(f"{minutes:3}:{second:02}  {news['giver']}: {news['text']}")
    print(
        f"{report.npcs:,} NPCs, {report.deaths:,} deaths and {report.retreats:,} retreats by tick "
        f"{report.tick:,}, at {report.cpu_ms_per_tick} ms a tick. Digest {report.digest}."
    )
