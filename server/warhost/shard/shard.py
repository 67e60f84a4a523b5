"""A simulation with players attached: messages become commands, and each tick is sent back out."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from warhost.agents.explaining import Explanation
from warhost.shard.chatter import Chatter
from warhost.shard.commands import command_for
from warhost.shard.dispatch import Dispatch
from warhost.shard.governor import Governor
from warhost.shard.post import Post
from warhost.shard.reception import Reception
from warhost.shard.roster import Avatar
from warhost.shard.session import Link, Session, Switchboard
from warhost.shard.views import Views
from warhost.simulation import Command, Simulation
from warhost.story.errands import Notice
from warhost.world import players
from warhost.world.bodies import GENERATION
from warhost.world.shedding import Shed
from warhost_protocol import messages
from warhost_protocol.messages import Close

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

STRIKES_KEPT_TICKS = 4

logger = logging.getLogger(__name__)

# A command, and what to do with its result unless that is None.
Request = tuple[Command, Callable[[Any], None] | None]


class Shard:
    def __init__(self, simulation: Simulation, name: str, keys: Sequence["Key"] = ()) -> None:
        self.simulation, self.name, self.world = simulation, name, simulation.world
        story, self._board = simulation.story, Switchboard(self.world)
        givers = zip(story.giver_rows, story.givers(), strict=True)
        self.views = Views(self.world, {row: it["name"] for row, it in givers})
        self.post, self.tally, self.governor = Post(story.feed), self._board.tally, Governor()
        self.reception = Reception(simulation, self._board, self.views, self.post, keys)
        self.roster, self.catalogue = self.reception.roster, self.reception.catalogue
        self.recent_strikes: deque[tuple[int, NDArray[Any]]] = deque(maxlen=STRIKES_KEPT_TICKS)
        self._chatter = Chatter(simulation, self.roster)
        self._dispatch = Dispatch(self.world, self._board, self.roster, self.views, self.post)
        self._askers: dict[int, list[Callable[[Explanation], None]]] = {}  # by the NPC's id
        self._runaway_hooks: set[str] = set()  # reported already

    def connect(self, link: Link, may_be_guest: bool) -> Session:
        return self.reception.connect(link, may_be_guest)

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
        self.tally.begin_tick()
        requests = list(self._requests())
        outcome = self.simulation.step([it for it, _ in requests], self._askers, self.tally.done)
        for explanation in outcome.explanations:
            for answer in self._askers.pop(explanation["id"]):
                answer(explanation)
        self._report_runaway()
        self.recent_strikes.append((self.world.tick, self.world.strikes.copy()))
        self._deliver(outcome.notices)
        for (_, settle), result in zip(requests, outcome.results, strict=True):
            if settle and result is not None:
                settle(result)
        self.reception.tend_waiting()
        self._chatter.spread()
        self._dispatch.send_snapshots()

    def _report_runaway(self) -> None:
        runaway = self.simulation.runaway
        if runaway and runaway.hook not in self._runaway_hooks:
            self._runaway_hooks.add(runaway.hook)
            logger.warning("Hooks keep setting each other off; %r was cut short.", runaway.hook)

    def _requests(self) -> Iterator[Request]:
        if self.governor.level != self.world.shedding:
            yield Shed(self.governor.level), None
        yield from ((players.Stop(it), None) for it in self._board.to_stop)
        self._board.to_stop.clear()
        self.reception.begin_tick()
        stirred, self._board.stirred = self._board.stirred, {}
        for session in stirred:
            yield from self._read(session)
            if not session.is_open:
                yield from ((it, None) for it in self.reception.part_with(session))
            elif session.inbox:
                self._board.stirred[session] = None
        yield from ((it, None) for it in self.reception.departures())

    def _read(self, session: Session) -> Iterator[Request]:
        inbox = session.inbox
        # What a player sent just before their socket went still counts.
        while inbox and (session.is_open or session.avatar):
            message = inbox.popleft()
            if not isinstance(message, messages.Join):
                if not session.avatar:
                    session.refuse("not_joined", "send a join first", message.seq)
                elif command := self._take(session, session.avatar, message):
                    yield command, partial(_refuse, session, message.seq)
            elif session.avatar:
                session.refuse("already_joined", "this socket already has a player")
            elif not self.reception.has_time_to_join():
                inbox.appendleft(message)
                return
            else:
                if who := self.reception.join(session, message):
                    arrive = partial(self.reception.arrive, session, message, who)
                    yield players.Join(who.name, who.player_class), arrive
                return  # what follows waits a tick, for there to be a player

    def _take(self, session: Session, avatar: Avatar, message: messages.Input) -> Command | None:
        self.tally.inputs += 1
        if message.seq:
            self._board.acks[avatar.row] = message.seq
        if isinstance(message, messages.Action):
            return command_for(avatar.id, message)
        if isinstance(message, messages.Leave):
            session.inbox.clear()
            session.close(Close.LEFT, "left")
        elif refusal := self._chatter.take(avatar, message):
            _refuse(session, message.seq, refusal)
        return None

    def _deliver(self, notices: list[Notice]) -> None:
        """What a player misses while away is in their next welcome, and a marker comes again."""
        for player, message in notices:
            if (avatar := self.roster.by_id.get(player)) is None:
                continue
            if message["type"] == "party":
                self.views.set_party(avatar.row, 1 + message["members"][0]["id"] % GENERATION)
            if (session := avatar.session) and not (
                message["type"] == "marker" and session.is_behind()
            ):
                session.send(message)


def _refuse(session: Session, seq: int | None, refusal: players.Refusal) -> None:
    session.refuse(refusal.code, refusal.message, seq)
