"""All that one player knows. It owns no socket: frames go in, and messages come out."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from warhost_client.commands import Commands
from warhost_client.trail import Trail
from warhost_protocol import VERSION
from warhost_protocol.grid import Grid
from warhost_protocol.messages import parse
from warhost_protocol.mirror import Mirror
from warhost_protocol.snapshots import Entity

KEPT = 200  # of each kind of message that is kept

Data = dict[str, Any]
Handler = Callable[[Any], object]


class RefusedError(Exception):
    def __init__(self, code: str, message: str, url: str | None = None) -> None:
        super().__init__(message)
        self.code, self.url = code, url  # the second is where to go instead


class Player(Commands):
    interpolates = True  # without it, `position` is the latest

    # These are there from the first snapshot.
    id: int
    welcome: Data
    entities: Mirror
    grid: Grid

    def __init__(
        self,
        name: str | None = None,
        *,
        token: str | None = None,
        player_class: str | None = None,
        resume: str | None = None,
        party: str | None = None,
        news: bool = True,
        news_after: int | None = None,
        history: str | None = None,
    ) -> None:
        self.name, self.token, self.resume = name, token, resume
        self.news_after, self.history = news_after, history
        self._wishes = {"class": player_class, "party": party, "news": news}
        self.catalogue: Data = {}
        self.is_playing = False  # whether inputs are being taken
        self.told: Data | None = None  # the answer to the latest `talk`
        self.quests: dict[int, Data] = {}
        self.purse: dict[str, int] = {}
        self.reputation: dict[str, int] = {}
        self.party: Data = {}
        self.sheet: Data = {}  # its class, and the stats and abilities that a backend has set
        self.doors: list[str] = []  # other places to ask for this shard
        self.news, self.gaps, self.barks, self.chat, self.errors = (
            deque[Data](maxlen=KEPT) for _ in range(5)
        )
        self._handlers: dict[str, list[Handler]] = {}
        self._transmit: Callable[[bytes], object] | None = None
        self._seq, self._digest, self._parts = 0, "", list[str]()
        self._starts_afresh, self._shard = True, ""
        parse(self._join_message())  # so that a bad name is refused here and now

    @property
    def me(self) -> Entity:
        return self.entities[self.id]

    @property
    def tick(self) -> int:
        return self.entities.tick

    def enemies(self, most: int | None = None) -> list[Entity]:
        """The living enemies in view, nearest first."""
        view = self.entities
        slots = np.flatnonzero(self._hostile[view.factions] & (view.healths > 0))
        order = np.abs(view.spots[slots] - view.spots[view.slot_of[self.id]]).argsort()
        return list(map(view.in_slot, slots[order[:most]].tolist()))

    def position(self, entity: int, at_tick: float | None = None) -> tuple[float, float]:
        """Where to draw someone in view: by default, where they were two ticks ago."""
        trail = self._trail
        return trail.position(entity, trail.render_tick() if at_tick is None else at_tick)

    def on(self, event: str, handler: Handler) -> Callable[[], None]:
        """`event` is a message's type, `enter`, `leave` or `strike`. Returns how to undo this."""
        self._handlers[event] = [*self._handlers.get(event, ()), handler]

        def remove() -> None:
            self._handlers[event] = [it for it in self._handlers[event] if it is not handler]

        return remove

    def emit(self, event: str, detail: Any) -> None:
        for handler in self._handlers.get(event, ()):
            handler(detail)

    def send(self, kind: str, **fields: object) -> int | None:
        if not (self._transmit and self.is_playing):
            return None
        self._seq += 1
        self._transmit(to_json({"type": kind, "seq": self._seq, **fields}))
        return self._seq

    def connected(self, transmit: Callable[[bytes], object]) -> None:
        self._transmit, self._parts = transmit, []
        transmit(self._join_message())

    def disconnected(self) -> None:
        self._transmit, self.is_playing = None, False

    def _join_message(self) -> bytes:
        who = {"resume": self.resume} if self.resume else {"name": self.name, "token": self.token}
        known = {"catalogue": self._digest or None, "history": self.history}
        join = {"type": "join", "protocol": VERSION, "format": "binary", **who, **known}
        join |= {"news_after": self.news_after, **self._wishes}
        return to_json({key: it for key, it in join.items() if it is not None})

    def receive_snapshot(self, frame: bytes) -> None:
        forgotten = self._begin_view() if self._starts_afresh else []
        self.entities.apply(frame)
        if self.interpolates:
            self._trail.record()
        if any(map(self._handlers.get, ("snapshot", "enter", "leave", "strike"))):
            snapshot = self.entities.snapshot()
            for event, details in (
                ("leave", forgotten + snapshot["leave"]),
                ("enter", snapshot["enter"]),
                ("strike", snapshot["strikes"]),
                ("snapshot", [snapshot]),
            ):
                for detail in details:
                    self.emit(event, detail)

    def receive_text(self, text: str | bytes) -> None:
        """Raises RefusedError if it says that this socket will not get a player."""
        message = from_json(text)
        match message["type"]:
            case "part":
                self._parts.append(message["text"])
                if not message["more"]:
                    whole, self._parts = "".join(self._parts), []
                    self.receive_text(whole)
                return
            case "welcome":
                self._take_welcome(message)
            case "catalogue":
                self.catalogue, self._digest = message, ""  # until its grid has come too
                self.grid = Grid(message["world"]["width"], message["world"]["height"])
                self._starts_afresh = True
            case "grid" | "safe":
                self.grid.add(message)
            case "error":
                self._take_error(message)
            case _:
                self._note(message)
        self.emit(message["type"], message)

    def _take_welcome(self, welcome: Data) -> None:
        self.welcome, self.resume = welcome, welcome["resume"]
        self.quests, self.party = {it["id"]: it for it in welcome["quests"]}, welcome["party"]
        self.purse, self.reputation = welcome["purse"], welcome["reputation"]
        self.sheet, self.doors, self._shard = welcome["sheet"], welcome["doors"], welcome["shard"]
        self._starts_afresh = True

    def _begin_view(self) -> list[int]:
        """Until now the last view has stayed on show. Returns who was in it."""
        forgotten, self.entities = list(getattr(self, "entities", ())), Mirror(self.catalogue)
        self._trail = Trail(self.entities, self.welcome["tick_rate"])
        self._hostile = np.array([it["stance"] == "enemy" for it in self.catalogue["factions"]])
        self.id, self._digest = self.welcome["id"], self.catalogue["digest"]
        self.is_playing, self._starts_afresh = True, False
        return forgotten

    def _take_error(self, error: Data) -> None:
        self.errors.append(error)
        if error["code"] == "moved" and self._shard not in ("", error["shard"]):
            self.news_after = self.history = None  # each shard has its own news
        # One who resumes on their way into a portal may hear of that before any snapshot.
        if self.is_playing or self._transmit is None or error["code"] == "portal_closed":
            return
        if error["code"] == "unknown_resume" and (self.name or self.token):
            self.resume = None
            self._transmit(self._join_message())
        else:
            raise RefusedError(error["code"], error["message"], error.get("url"))

    def _note(self, message: Data) -> None:
        match message["type"]:
            case "news":
                self.news.append(message)
                self.news_after, self.history = message["seq"], self.welcome["history"]
            case "gap":
                self.gaps.append(message)
                self.news_after, self.history = message["next"] - 1, self.welcome["history"]
            case "bark":
                self.barks.append(message)
            case "say" | "ping":
                self.chat.append(message)
            case "told":
                self.told = message
            case "party":
                self.party = message
            case "sheet":
                self.sheet = {key: it for key, it in message.items() if key != "type"}
            case "doors":
                self.doors = message["doors"]
            case "marker":
                self.quests[message["id"]] |= message
            case "quest":
                self.quests[message["id"]] = message
                self.purse = message.get("purse", self.purse)
                self.reputation = message.get("reputation", self.reputation)
