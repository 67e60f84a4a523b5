"""When a journal cannot be replayed: a world with all that it says was acknowledged."""

import logging

from pydantic_core import from_json

from warhost.directing import edits
from warhost.directing.characters import Arrive
from warhost.simulation import Simulation, prepare
from warhost.storage.journal import Batch
from warhost.storage.packing import unpack
from warhost.storage.shelf import Label, Shelf
from warhost.storage.snapshots import Snapshot
from warhost.storage.store import JOURNAL, DamagedError, Store, StoreError
from warhost.storage.versions import Edition, Versions
from warhost.story.errands import Invite, JoinParty, LeaveParty
from warhost.world.bodies import GENERATION
from warhost.world.players import Leave

# Comings and goings too, so that an edit's ids still name the same players.
ALWAYS_OBEYED = edits.Command | Arrive | Leave | Invite | JoinParty | LeaveParty

logger = logging.getLogger(__name__)


def salvage(
    store: Store, shelf: Shelf, versions: Versions, label: Label
) -> tuple[Simulation, Edition]:
    """The snapshot with the records since, each under the content of its time."""
    snapshot, latest = shelf.open(label), versions.latest()
    assert latest is not None
    simulation, edition = _try_under(versions, snapshot, label.edition) or _open_under(
        versions, snapshot, Edition(latest.digest, label.edition.summoned)
    )
    for number, data in store.entries(JOURNAL, label.position.batch):
        try:
            batch = unpack(Batch, data, "a batch")
        except DamagedError:
            logger.error("damaged batch", extra={"batch": number})
            continue
        if batch.edition and (
            edited := _try_under(versions, Snapshot.of(simulation), batch.edition)
        ):
            simulation, edition = edited
        _apply_records(simulation, batch)
    return simulation, edition


def _try_under(
    versions: Versions, snapshot: Snapshot, edition: Edition
) -> tuple[Simulation, Edition] | None:
    """None if this build cannot run that content."""
    try:
        return _open_under(versions, snapshot, edition)
    except StoreError:
        raise
    except Exception as error:
        logger.error("edit refused", extra={"content": edition.digest, "why": str(error)})
        return None


def _open_under(
    versions: Versions, snapshot: Snapshot, edition: Edition
) -> tuple[Simulation, Edition]:
    bundle = versions.bundle_of(edition.digest)
    content, summoned = bundle.load_with_those_that_fit(edition.summoned)
    prepare(content)
    return snapshot.opened(content), Edition(edition.digest, summoned)


def _apply_records(simulation: Simulation, batch: Batch) -> None:
    """The clock moves on, so that no tick is lived twice."""
    world, story = simulation.world, simulation.story
    for turn in batch.turns:
        if commands := turn.commands(ALWAYS_OBEYED):
            world.tick = turn.tick
            simulation.hold(commands)
    for npc, tick in batch.slain:
        world.tick = tick
        if npc % GENERATION < world.first_player:  # whoever has its place, if it had respawned
            simulation.hold([edits.Remove(world.bodies["id"].item(npc % GENERATION))])
    world.tick, story.quests.book.offered = batch.tick, batch.offered
    simulation.hold([edits.SetOwner(*it) for it in batch.owners.items()])
    for item in batch.news:
        story.feed.reprint(from_json(item)["seq"], item)
