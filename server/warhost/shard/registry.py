"""Characters on their way between the store and the world."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from warhost.directing.characters import Arrive, Restore
from warhost.shard.minutes import Chore, Minutes
from warhost.shard.roster import Avatar, Roster
from warhost.shard.switchboard import Switchboard
from warhost.simulation import Command
from warhost.storage.characters import Record, record_in
from warhost.storage.packing import pack
from warhost.storage.store import NOBODY, DamagedError, Held, Store
from warhost.world import players

Answer = Callable[[Any], None]  # it is given what is held, or after a peek perhaps None

logger = logging.getLogger(__name__)


class Registry:
    def __init__(self, shard: str, board: Switchboard, roster: Roster, minutes: Minutes) -> None:
        self._shard, self._board, self._roster, self._minutes = shard, board, roster, minutes
        self.busy: set[str] = set()  # claimed, or about to be, and not in the world
        self._changed: dict[Avatar, None] = {}
        self._claims: dict[str, Answer] = {}
        self._peeks: list[tuple[str, Answer]] = []

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def peek(self, key: str, answer: Answer) -> None:
        self._peeks.append((key, answer))

    def claim(self, key: str, answer: Answer) -> None:
        """It is busy until the caller has it admitted, or puts it back."""
        self.busy.add(key)
        self._claims[key] = answer

    def put_back(self, key: str, held: Held) -> None:
        self.busy.discard(key)
        if held.holder == self._shard:
            self._minutes.keep_character(key, Held(NOBODY, held.data) if held.data else None)

    def ask(self) -> None:
        """Call it once all changes are cut, so that no answer is older than they are."""
        for questions, ask in ((self._claims.items(), _claim), (self._peeks, _peek)):
            if questions:
                keys, answers = zip(*questions, strict=True)
                self._minutes.chores.append(
                    Chore(partial(ask, list(keys)), partial(_tell, answers))
                )
        self._claims, self._peeks = {}, []

    def admit(self, avatar: Avatar, record: Record | None) -> None:
        if record:
            avatar.resumes += record.resumes
            avatar.revision = record.revision
        self.busy.discard(avatar.key)
        self._roster.add(avatar)
        self._board.views.set_name(avatar.row, avatar.name)
        self._board.views.set_party(avatar.row, 0)
        self.touch(avatar)

    def touch(self, avatar: Avatar) -> None:
        self._changed[avatar], avatar.saved_by = None, self._minutes.number

    def write_changes(self) -> None:
        """Call it before each cut."""
        for avatar in self._changed:
            self._minutes.keep_character(avatar.key, Held(self._shard, pack(self._record(avatar))))
        self._changed.clear()

    def _record(self, avatar: Avatar) -> Record:
        progress = self._board.simulation.characters.progress_of(avatar.id)
        avatar.revision += 1
        resumes = list(avatar.resumes)
        return Record(
            avatar.account, progress, self._shard, "present", resumes, None, avatar.revision
        )

    def send_off(self, avatar: Avatar, to: str = NOBODY, at: str | None = None) -> Command:
        """The command and the record are saved as one, so a character is only ever in one place."""
        record = self._record(avatar)
        progress = replace(record.progress, quests=[])
        record = replace(record, progress=progress, bound_for=to or None, arrives_at=at)
        self._changed.pop(avatar, None)
        self._roster.remove(avatar)
        held = Held(to, pack(replace(record, whereabouts="travelling" if to else "away")))
        self._minutes.keep_character(avatar.key, held if to or avatar.account else None)
        return players.Leave(avatar.id)

    def has_in_hand(self, key: str) -> bool:
        return key in self.busy or key in self._roster.by_key

    def give_up_on(self, key: str, traveller: Held) -> None:
        """As if they had logged out, unless they have come since that was read."""

        def let_go(held: Held) -> None:
            if held == traveller and (record := record_in(held)):
                away = replace(record, whereabouts="away", revision=record.revision + 1)
                held = held._replace(data=pack(away) if record.account else b"")
            self.put_back(key, held)

        if not self.has_in_hand(key):
            self.claim(key, let_go)

    def take_back(
        self, held: dict[str, Held], obey: Callable[[list[Command]], list[players.Result]]
    ) -> None:
        """After a restart. Where the world and the records differ, the records are right."""
        sheets = self._board.simulation.players.sheets
        in_world, present = {it.key: player for player, it in sheets.items()}, dict[str, Record]()
        for key, it in held.items():
            try:
                record = record_in(it)
            except DamagedError:
                logger.error("damaged character", extra={"key": key})
                continue
            if record and record.whereabouts == "present":
                present[key] = record
            elif not record or record.whereabouts == "away":
                self.put_back(key, it)
        obey([players.Leave(player) for key, player in in_world.items() if key not in present])
        results = obey(
            [
                Restore(in_world[key], it.progress) if key in in_world else Arrive(it.progress)
                for key, it in present.items()
            ]
        )
        for (key, record), result in zip(present.items(), results, strict=True):
            if isinstance(player := in_world.get(key, result), int):
                self.admit(Avatar(player, record.progress.name, key, record.account), record)
                self._board.to_stop.append(player)
            else:
                self.put_back(key, held[key])


def _claim(keys: list[str], store: Store) -> list[Held]:
    return store.claim(keys)


def _peek(keys: list[str], store: Store) -> list[Held | None]:
    return store.peek(keys)


def _tell(answers: tuple[Answer, ...], found: list[Held | None]) -> None:
    for answer, held in zip(answers, found, strict=True):
        answer(held)
