from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.explanations import print_explanation
from warhost.cli.options import (
    MOST_RUNS,
    AsJson,
    Data,
    RedisUrl,
    Seed,
    ShardName,
    World,
    check_seconds,
    params_from,
    writable,
)
from warhost.cli.output import clock, print_json, print_outcomes, tracked


def replay(
    world: World = "greenvale",
    data: Data = None,
    redis: RedisUrl = None,
    shard: ShardName = "main",
    tick: Annotated[int | None, typer.Option(min=0, help="By default, the latest.")] = None,
    since: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="TICK", help="Start this early, and check each snapshot passed."
        ),
    ] = None,
    why: Annotated[
        int | None,
        typer.Option(
            min=0, max=2**53, metavar="ID", help="Explain the decision that this NPC was acting on."
        ),
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Save the state, for `sim --load`.")] = None,
    vs: Annotated[
        str | None,
        typer.Option(
            metavar="WORLD", help="Fork: compare the shard's content with this, from there."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,  # not from WARHOST_SET, which is what the shard itself was given
        typer.Option("--set", metavar="NAME=NUMBER", help="Fork, with one of its params changed."),
    ] = None,
    seconds: Annotated[float, typer.Option(help="Of each fork.")] = 60,
    runs: Annotated[int, typer.Option(min=1, max=MOST_RUNS, help="Seeds, from --seed up.")] = 20,
    seed: Seed = 1,
    as_json: AsJson = False,
) -> None:
    """Rebuild a tick of a shard's past. The shard may be running."""
    from warhost.content.bundles import read_bundle
    from warhost.core.files import Disk
    from warhost.lab import batch, replaying
    from warhost.simulation import prepare
    from warhost.storage.location import StoreLocation
    from warhost.storage.snapshots import save_snapshot
    from warhost.storage.versions import Versions

    check_seconds(seconds)
    writable(save, "--save")
    store, identity = StoreLocation(shard, data, redis).find(world)
    with closing(store):
        past = replaying.rebuild(store, tick, since, why)
        bundle = Versions(store).bundle_of(past.edition.digest)
    simulation, outcomes = past.simulation, {}
    if save:
        save_snapshot(simulation, save)
    if vs or settings:
        if vs:
            params, (bundle, content) = bundle.params, read_bundle(vs, {}, Disk())
            declared = content.definition.document["params"]
            bundle = bundle.edited({}, {name: params[name] for name in params.keys() & declared})
        other, _ = bundle.edited({}, params_from(settings)).load_with_those_that_fit(
            past.edition.summoned
        )
        prepare(other)
        coming = replaying.forks(
            simulation, [simulation.content, other], range(seed, seed + runs), seconds
        )
        done = list(tracked(coming, 2 * runs, "Running"))
        outcomes = batch.compare(done[:runs], done[runs:])
    now, digest = simulation.world.tick, simulation.digest()
    if as_json:
        facts = {"world": identity.world, "shard": identity.shard, "tick": now, "digest": digest}
        facts |= {"kept": past.kept, "since": past.since, "verified": past.verified}
        compared = {name: asdict(it) for name, it in outcomes.items()}
        print_json(
            facts | {"content": past.edition.digest, "why": past.explanation, "outcomes": compared}
        )
        return
    print(f"Ticks {past.kept[0]:,} to {past.kept[1]:,} are kept.")
    print(f"Tick {now:,} ({clock(now)}), replayed from {past.since:,}, has the digest {digest}.")
    if past.verified:
        print(f"Snapshots that it matched on the way: {past.verified:,}.")
    if past.explanation:
        print_explanation(past.explanation)
    if outcomes:
        print_outcomes(["As it was", vs or "With --set"], outcomes)
