"""The players in the world, who outlive any one socket."""

import secrets
from collections import deque

import numpy as np

from warhost.core.schema import TICK_S
from warhost.shard.allowance import Allowance
from warhost.shard.session import Session
from warhost.world.bodies import GENERATION

Character = tuple[str, str]  # an account, and a name within it

REMARKS_PER_S, REMARKS_AT_ONCE = 1, 5
LOGINS_REMEMBERED = 8


class Avatar:
    def __init__(self, entity: int, name: str, character: Character | None) -> None:
        self.id, self.row, self.name = entity, entity % GENERATION, name
        self.character = character  # a guest has none
        self.resume = ""
        self.issued: deque[str] = deque()  # its resume tokens, of which only the last works
        self.session: Session | None = None
        self.remarks = Allowance(REMARKS_PER_S * TICK_S, REMARKS_AT_ONCE)


class Roster:
    def __init__(self, rows: int) -> None:
        self.by_id: dict[int, Avatar] = {}
        self.by_resume: dict[str, Avatar] = {}
        self.by_character: dict[Character, Avatar] = {}
        self.playing: dict[int, Session] = {}  # this and the next are by row
        self.is_playing = np.zeros(rows, bool)
        self._leaves_at_tick: dict[Avatar, int] = {}

    def add(self, avatar: Avatar) -> None:
        self.by_id[avatar.id] = avatar
        if avatar.character:
            self.by_character[avatar.character] = avatar
        self.reissue(avatar)

    def reissue(self, avatar: Avatar) -> None:
        """Give it a new resume token, and cancel the old."""
        avatar.resume = secrets.token_urlsafe(24)
        avatar.issued.append(avatar.resume)
        self.by_resume[avatar.resume] = avatar
        if len(avatar.issued) > LOGINS_REMEMBERED:
            del self.by_resume[avatar.issued.popleft()]

    def attach(self, avatar: Avatar, session: Session) -> None:
        self._leaves_at_tick.pop(avatar, None)
        session.avatar, avatar.session = avatar, session
        self.playing[avatar.row], self.is_playing[avatar.row] = session, True

    def detach(self, avatar: Avatar, leaves_at_tick: int) -> None:
        if session := avatar.session:
            del self.playing[avatar.row]
            self.is_playing[avatar.row] = False
            session.avatar = avatar.session = None
        self._leaves_at_tick[avatar] = leaves_at_tick

    def remove_overdue(self, tick: int) -> list[Avatar]:
        overdue = [it for it, leaves in self._leaves_at_tick.items() if leaves <= tick]
        for avatar in overdue:
            del self.by_id[avatar.id], self._leaves_at_tick[avatar]
            for resume in avatar.issued:
                del self.by_resume[resume]
            if avatar.character:
                del self.by_character[avatar.character]
        return overdue
