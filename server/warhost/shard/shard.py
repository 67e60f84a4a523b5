"""A simulation with players attached: messages become commands, and each tick is sent back out.

It does no input or output of its own but to sockets. What it wants of the store is in its minutes.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from warhost.agents.explaining import Explanation
from warhost.core.schema import TICKS_PER_S, ticks
from warhost.shard.chatter import Chatter
from warhost.shard.directory import Directory
from warhost.shard.dispatch import Dispatch
from warhost.shard.governor import Governor
from warhost.shard.intake import Intake
from warhost.shard.minutes import Minutes
from warhost.shard.office import Office
from warhost.shard.post import Post
from warhost.shard.reception import Reception
from warhost.shard.registry import Registry
from warhost.shard.reporting import Reporter
from warhost.shard.roster import Roster
from warhost.shard.session import Link, Request, Session
from warhost.shard.stage import Stage, refusing_on_failure
from warhost.shard.switchboard import Switchboard
from warhost.shard.tempo import Tempo
from warhost.shard.welcoming import Usher
from warhost.simulation import Command, Simulation
from warhost.storage.identity import Identity
from warhost.storage.recovery import Recovered
from warhost.storage.store import Held
from warhost.storage.versions import Edition
from warhost.world import players
from warhost.world.bodies import GENERATION
from warhost.world.shedding import Shed
from warhost.world.world import World

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

WAY_BACK_BEATS = 30 * TICKS_PER_S  # beyond `linger`, for players to find a restarted shard

logger = logging.getLogger(__name__)


class Shard:
    def __init__(self, identity: Identity, start: Recovered, keys: Sequence["Key"] = ()) -> None:
        self.name, self.edition = identity.shard, start.edition
        self.board = board = Switchboard(Stage.around(start.simulation))
        self.minutes = minutes = Minutes(start.position, start.simulation.story.feed.published)
        self.roster = roster = Roster(board.world.capacity)
        self.directory = directory = Directory(self.name)
        self.registry = registry = Registry(self.name, board, roster, minutes)
        self.post, self.tally = Post(board, minutes, identity.history), board.tally
        self.governor, self.tempo = Governor(), Tempo()
        office = Office(board, roster, registry, minutes, directory)
        self._usher, self._reporter = Usher(office, self.post), Reporter(office)
        self.reception = Reception(office, self._usher, keys)
        self._chatter, self._dispatch = Chatter(board, roster), Dispatch(board, roster, self.post)
        self._intake = Intake(office, self.reception, self._chatter)
        self.onlookers: list[Callable[[Simulation], None]] = []  # called after each tick
        self.on_chores: Callable[[], None] = lambda: None
        self.on_failure: Callable[[Exception], None] = lambda error: None  # of `obey`
        self._askers: dict[int, list[Callable[[Explanation], None]]] = {}  # by the NPC's id
        self._runaway_hooks: set[str] = set()  # reported already

    @property
    def simulation(self) -> Simulation:
        return self.board.simulation

    @property
    def world(self) -> World:
        return self.board.world

    def connect(self, link: Link, may_be_guest: bool, wants_any_shard: bool = False) -> Session:
        return self.reception.connect(link, may_be_guest, wants_any_shard)

    async def next_decision(self, entity: int, within_s: float) -> Explanation:
        """Raises TimeoutError if that NPC makes none in time."""
        answers: asyncio.Queue[Explanation] = asyncio.Queue()
        with self.asking_why(entity, answers.put_nowait):
            return await asyncio.wait_for(answers.get(), within_s)

    @contextmanager
    def asking_why(self, entity: int, answer: Callable[[Explanation], None]) -> Iterator[None]:
        """While this lasts, `answer` is called with that NPC's next decision."""
        askers = self._askers.setdefault(entity, [])
        askers.append(answer)
        try:
            yield
        finally:
            askers.remove(answer)
            if not askers and self._askers.get(entity) is askers:
                del self._askers[entity]

    def tick(self) -> None:
        """One beat, which is one tick of the world unless an admin has said otherwise."""
        self.tally.begin_tick()
        self.board.beat += 1
        requests = list(self._intake.requests())
        if self.governor.level != self.world.shedding:
            requests.insert(0, (Shed(self.governor.level), None))
        due = 0 if self.minutes.is_stalled else self.tempo.ticks_due()
        if due or requests:
            self._turn(requests, is_held=not due)
        else:
            self.world.clear_events()
            self._chatter.spread()
        for _ in range(due - 1):
            self._turn([], is_held=False)
        self._save()
        self.reception.tend_waiting()
        self._usher.welcome_some_again()
        self._dispatch.send_snapshots()

    def obey(self, commands: list[Command]) -> list[players.Result]:
        """At once, between two ticks."""
        try:
            return self._turn([(it, None) for it in commands], is_held=True) if commands else []
        except Exception as error:
            self.on_failure(error)
            raise

    def _turn(self, requests: list[Request], is_held: bool) -> list[players.Result]:
        simulation, world, commands = self.simulation, self.world, [it for it, _ in requests]
        if is_held:
            outcome = simulation.hold(commands)
            self.board.views.look_again()
        else:
            outcome = simulation.step(commands, self._askers, self.tally.done)
            self.tally.is_simulating = False
            for look in self.onlookers:
                look(simulation)
            self.tally.done("studio")
        self.minutes.note_turn(world.tick, is_held, commands)
        for explanation in outcome.explanations:
            for answer in self._askers.pop(explanation["id"]):
                answer(explanation)
        self._report_runaway()
        self._reporter.report(outcome)
        for (_, settle), result in zip(requests, outcome.results, strict=True):
            if settle and result is not None:
                settle(result)
        self._chatter.spread()
        return outcome.results

    def _save(self) -> None:
        """While the store is busy the open batch grows, and so a slow one gets fewer writes."""
        registry = self.registry
        if not self.minutes.chores:
            if self.minutes.is_due or registry.has_changes:
                self.cut()
            registry.ask()
        if self.minutes.chores:
            self.on_chores()
        self.tally.done("journal")

    def cut(self) -> None:
        if self.minutes.has_any or self.registry.has_changes:
            self.registry.write_changes()
            self.minutes.cut(self.simulation)
            self.registry.ask()  # or steady writes, which leave no tick idle, would starve logins

    def take_back(self, held: dict[str, Held]) -> None:
        """The characters that the store says are this shard's, as it starts."""
        self.registry.take_back(held, self.obey)
        for avatar in self.roster.by_id.values():
            self.roster.detach(avatar, ticks(self.world.tables.players.linger) + WAY_BACK_BEATS)
        self._show_parties()

    def switch(self, stage: Stage, edition: Edition) -> None:
        """To other content, between two ticks. If it fails, nothing has changed."""
        old, board = self.board.stage, self.board
        with refusing_on_failure():
            carrier = stage.simulation.succeed(old.simulation.state(), old.simulation.legend)
        self.cut()
        self.edition = self.minutes.batch.edition = edition
        is_seamless = stage.catalogue.digest == old.catalogue.digest
        if is_seamless and stage.views.take_over(old.views):
            board.stage = stage
            for _, player in _holdings(old.simulation) ^ _holdings(stage.simulation):
                self._usher.outdate(self.roster.by_id[player])
            return
        board.renumber(stage, carrier)
        self.roster.renumber(
            self.world.capacity, lambda ids: carrier.renumbered("id", ids).tolist()
        )
        self._dispatch = Dispatch(board, self.roster, self.post)
        for avatar in self.roster.by_id.values():
            board.views.set_name(avatar.row, avatar.name)
            self._usher.outdate(avatar)
        self._show_parties()

    def _show_parties(self) -> None:
        for player, members in self.simulation.story.parties.rosters.items():
            self.board.views.set_party(player % GENERATION, 1 + members[0] % GENERATION)

    def _report_runaway(self) -> None:
        runaway = self.simulation.runaway
        if runaway and runaway.hook not in self._runaway_hooks:
            self._runaway_hooks.add(runaway.hook)
            logger.warning("Hooks keep setting each other off; %r was cut short.", runaway.hook)


def _holdings(simulation: Simulation) -> set[tuple[int, int]]:
    """Each quest's id with each of its holders."""
    quests = simulation.story.quests.book.quests.values()
    return {(quest.id, player) for quest in quests for player in quest.holders}
