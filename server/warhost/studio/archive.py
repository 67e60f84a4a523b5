"""The past, rebuilt from the store. It lives in a process of its own."""

from collections.abc import Iterator
from functools import cache, partial
from time import monotonic

from warhost.agents.explaining import Explanation
from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.core.schema import TICKS_PER_S
from warhost.lab.replaying import LOOKS_BACK_TICKS
from warhost.simulation import Outcome
from warhost.storage.playback import Bookmark, Playback
from warhost.storage.shelf import Shelf
from warhost.storage.store import Store
from warhost.storage.versions import Edition, Versions
from warhost.studio.answering import answer
from warhost.studio.lay import lay_of
from warhost.studio.lookout import Lookout
from warhost.studio.questions import Questions
from warhost.studio.sight import Answer, Sight

ANSWERS_WITHIN_S = 0.7  # or else says how far it has got
BOOKMARK_TICKS, MOST_BOOKMARK_BYTES = 5 * TICKS_PER_S, 200 * 2**20


def key_of(edition: Edition) -> str:
    return " ".join([edition.digest, *(str(it.number) for it in edition.summoned)])


class _Versions(Versions):
    """Going back and forth in time asks for the same content again and again."""

    _latest: tuple[Edition, Content] | None = None

    def content(self, edition: Edition) -> Content:
        if self._latest is None or self._latest[0] != edition:
            self._latest = edition, super().content(edition)
        return self._latest[1]


class Archive:
    _playback: Playback
    _steps: Iterator[Outcome | None]

    def __init__(self, store: Store) -> None:
        self._store, self._shelf, self._versions = store, Shelf(store), _Versions(store)
        self._bookmarks: dict[int, Bookmark] = {}  # by tick, oldest made first
        self._began: int | None = None  # the tick that it last set out from
        self._lookout, self._followed, self._wanted = Lookout(), 0, 0
        self._decision: Explanation | None = None
        self._decided_under = ""

    def look(self, asked: Questions) -> Answer:
        assert asked.tick is not None
        try:
            if (share := self._go_to(asked.tick, asked.followed)) < 1:
                return {"rebuilding": share}
        except UserError:
            self._began = None
            raise
        simulation, edition = self._playback.simulation, key_of(self._playback.edition)
        lay = cache(partial(lay_of, simulation.content.definition.geography.atlas))
        why = self._decision
        if why and (why["id"] != asked.followed or self._decided_under != edition):
            why = None
        return answer(Sight(simulation, edition, self._lookout, lay, why), asked)

    @property
    def _tick(self) -> int:
        return self._playback.simulation.world.tick

    def _go_to(self, tick: int, followed: int) -> float:
        """Returns the share of the way that it has come. The journal may end it short."""
        deadline, self._wanted = monotonic() + ANSWERS_WITHIN_S, tick
        is_on_the_way = self._began is not None and self._tick <= tick
        if followed not in (0, self._followed):  # its decisions have to be seen being made
            self._followed = followed
            is_on_the_way = is_on_the_way and self._tick <= tick - LOOKS_BACK_TICKS
        if not is_on_the_way or self._tick < tick - LOOKS_BACK_TICKS:
            self._set_out(tick, self._tick if is_on_the_way else -1)
        assert self._began is not None
        for _ in range(2):  # more may have been written since the journal was last read
            while self._tick < tick and self._step():
                if monotonic() > deadline and self._tick < tick:
                    return (self._tick - self._began) / (tick - self._began)
            if self._tick < tick:
                self._steps = self._playback.steps(why=self._asking)
        return 1

    def _set_out(self, tick: int, is_at: int) -> None:
        """From the last place that leaves time to see what led to `tick`, if that is nearer."""
        labels = self._shelf.replayable()
        if not labels or tick < labels[0].tick:
            raise UserError("that moment is no longer kept")
        early = max(tick - LOOKS_BACK_TICKS, labels[0].tick)
        label = next(it for it in reversed(labels) if it.tick <= early)
        marked = max((it for it in self._bookmarks if label.tick < it <= early), default=None)
        if max(label.tick, marked or 0) <= is_at:
            return
        if marked is None or self._began is None:
            self._playback = Playback(self._store, self._shelf, self._versions, label)
        if marked is not None:
            self._playback.return_to(self._bookmarks[marked])
        self._steps, self._began = self._playback.steps(why=self._asking), self._tick
        self._lookout, self._decision = Lookout(), None

    def _asking(self, tick: int) -> list[int]:
        return [self._followed] if tick > self._wanted - LOOKS_BACK_TICKS else []

    def _step(self) -> bool:
        match next(self._steps, False):
            case Outcome() as outcome:
                self._lookout.look(self._playback.simulation)
                for decision in outcome.explanations:
                    self._decision, self._decided_under = decision, key_of(self._playback.edition)
            case None:
                self._leave_bookmark()
            case _:
                return False
        return True

    def _leave_bookmark(self) -> None:
        marks = self._bookmarks
        if all(abs(it - self._tick) >= BOOKMARK_TICKS for it in marks):
            marks[self._tick] = self._playback.bookmark()
            while sum(len(it.saved) for it in marks.values()) > MOST_BOOKMARK_BYTES:
                del marks[next(iter(marks))]
