import json
import os
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from warhost.cli.options import AsJson, Seed, Settings, World, params_from, writable
from warhost.cli.output import compile_progress, counting, print_json, print_table
from warhost.core.errors import UserError

FIGHTS, CHECK = 3000, 600
FILE = "odds.yaml"
EVALUATORS = {"network": "The network", "lanchester": "Lanchester's law", "ltd2": "LTD2"}


def train(
    world: World,
    out: Annotated[
        Path | None,
        typer.Option(help=f"The file, which names the network: {FILE} beside the world."),
    ] = None,
    tactics: Annotated[
        str | None, typer.Option(help="What both sides fight by: that of `defaults.spawns`.")
    ] = None,
    fights: Annotated[int, typer.Option(min=100, max=100_000, help="To train on.")] = FIGHTS,
    check: Annotated[
        int, typer.Option(min=30, max=100_000, help="Fights of unseen armies, to measure it by.")
    ] = CHECK,
    seed: Seed = 1,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Train a small network on the world's own fights, to tell squads whether they would win."""
    from warhost.content.compiled import load_content
    from warhost.content.reading import find_world
    from warhost.lab.statistics import estimate, share_interval
    from warhost.lab.training import armies, filing, training
    from warhost.simulation import prepare

    world_file = find_world(world)
    path = _destination(world_file, out)
    filing.check_is_ours(path)
    content = load_content(world_file, params_from(settings))
    school = training.open_school(content, tactics)
    with compile_progress() as progress:
        prepare(school.sample_content, progress)
    with counting(fights + check, "Fighting") as fought:
        samples = training.unseen(school, check, armies.CLOSE, seed, fought)
        weights = training.train(school, fights, seed, fought)
    filing.write_network(path, path.stem, training.as_content(school, weights))

    marks = training.marks(weights, samples.only(samples.seconds == 0))
    gain = estimate((marks["network"] - marks["lanchester"]).tolist())
    result = {
        "file": str(path),
        "network": path.stem,
        "tactics": school.tactics,
        "archetypes": school.fighters,
        "checked": len(marks["network"]),
        "accuracy": {
            name: {"share": float(it.mean()), "interval": share_interval(float(it.sum()), len(it))}
            for name, it in marks.items()
        },
        "gain": {"mean": gain.mean, "margin": gain.margin},
        "is_better": gain.excludes_zero and gain.mean > 0,
    }
    if as_json:
        print_json(result)
        return
    _print_accuracy(result, fights)
    if all(it.network != path.stem for it in content.definition.tactics.values()):
        included = Path(os.path.relpath(path, world_file.parent)).as_posix()
        print(f"To use it, add to {world_file}:\n")
        print(f"include: [{_scalar(included)}]")
        print(f"tactics: {{{_scalar(school.tactics)}: {{network: {_scalar(path.stem)}}}}}")


def _destination(world_file: Path, out: Path | None) -> Path:
    from warhost.content.reading import BUNDLED

    if out is None and world_file.resolve().is_relative_to(BUNDLED.resolve()):
        raise UserError(f"a bundled world is not yours to add to, so give --out, such as {FILE}")
    path = out or world_file.with_name(FILE)
    writable(path, "--out")
    if len(path.stem) > 100:
        raise UserError("--out names the network too, and a name has up to 100 characters")
    return path


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w./-]*", text) and text.lower() not in (
        "true",
        "false",
        "null",
    )
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _print_accuracy(result: dict[str, Any], fights: int) -> None:
    print(f"Trained on {fights:,} fights of {', '.join(result['archetypes'])}.")
    print(
        f"Winners named in {result['checked']:,} close fights between armies that it never saw:\n"
    )
    rows = (
        [EVALUATORS[name], f"{it['share']:.1%}", "{:.1%} to {:.1%}".format(*it["interval"])]
        for name, it in result["accuracy"].items()
    )
    print_table(["Evaluator", "Right", "95% interval"], rows)
    verdict = "better" if result["is_better"] else "not shown to be better"
    print(
        f"\nThe network is {verdict} than Lanchester's law:",
        "{mean:+.1%} ± {margin:.1%} on the same fights.".format(**result["gain"]),
    )
    print(f"Wrote {result['file']}.")
