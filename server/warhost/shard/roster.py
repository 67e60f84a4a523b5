"""The players in the world, who outlive any one socket."""

import hashlib
import secrets
from collections import deque
from collections.abc import Callable

import numpy as np

from warhost.core.schema import TICK_S
from warhost.shard.allowance import Allowance
from warhost.shard.session import Session
from warhost.world.bodies import GENERATION

REMARKS_PER_S, REMARKS_AT_ONCE = 1, 5
LOGINS_REMEMBERED = 8


def hashed(resume: str) -> str:
    """Only this is kept, so that a backup lets nobody in."""
    return hashlib.sha256(resume.encode()).hexdigest()[:32]


def key_in(resume: str) -> str:
    return resume.partition(".")[0]


class Avatar:
    def __init__(self, entity: int, name: str, key: str, account: str | None) -> None:
        self.id, self.row, self.name = entity, entity % GENERATION, name
        self.key, self.account = key, account  # a guest has no account
        self.resumes: deque[str] = deque(maxlen=LOGINS_REMEMBERED)  # only the last works
        self.revision = 0
        self.saved_by = 0  # the batch that has its latest change
        self.session: Session | None = None
        self.remarks = Allowance(REMARKS_PER_S * TICK_S, REMARKS_AT_ONCE)

    def reissue(self) -> str:
        """Returns a new resume token, which cancels the old."""
        resume = f"{self.key}.{secrets.token_urlsafe(24)}"
        self.resumes.append(hashed(resume))
        return resume

    def withdraw(self, resume: str) -> None:
        """One that nobody was ever given, so that the old works again."""
        if hashed(resume) in self.resumes:
            self.resumes.remove(hashed(resume))


class Roster:
    def __init__(self, rows: int) -> None:
        self.by_id: dict[int, Avatar] = {}
        self.by_key: dict[str, Avatar] = {}
        self.playing: dict[int, Session] = {}  # this and the next are by row
        self.is_watching = np.zeros(rows, bool)
        self._leaves_at_beat: dict[Avatar, int] = {}

    def add(self, avatar: Avatar) -> None:
        self.by_id[avatar.id] = self.by_key[avatar.key] = avatar

    def attach(self, avatar: Avatar, session: Session) -> None:
        self._leaves_at_beat.pop(avatar, None)
        session.avatar, avatar.session = avatar, session
        self.playing[avatar.row], self.is_watching[avatar.row] = session, True

    def detach(self, avatar: Avatar, leaves_at_beat: int) -> None:
        if session := avatar.session:
            del self.playing[avatar.row]
            self.is_watching[avatar.row] = False
            session.avatar = avatar.session = None
        self._leaves_at_beat[avatar] = leaves_at_beat

    def overdue(self, beat: int) -> list[Avatar]:
        return [it for it, leaves in self._leaves_at_beat.items() if leaves <= beat]

    def remove(self, avatar: Avatar) -> None:
        self.detach(avatar, 0)
        del self.by_id[avatar.id], self.by_key[avatar.key], self._leaves_at_beat[avatar]

    def renumber(self, rows: int, new_ids: Callable[[list[int]], list[int]]) -> None:
        """Nobody is watching afterwards."""
        avatars = list(self.by_id.values())
        for avatar, entity in zip(avatars, new_ids(list(self.by_id)), strict=True):
            avatar.id, avatar.row = entity, entity % GENERATION
        self.by_id, self.is_watching = {it.id: it for it in avatars}, np.zeros(rows, bool)
        self.playing = {it.row: it.session for it in avatars if it.session}
