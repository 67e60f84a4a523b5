"""Players who step into a portal leave for another shard."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from warhost.shard.office import Office
from warhost.shard.reception import Reception
from warhost.shard.roster import Avatar
from warhost.shard.session import Session
from warhost.simulation import Command
from warhost.world.bodies import State


class Portals:
    def __init__(self, office: Office, reception: Reception) -> None:
        self._board, self._roster, self._registry, self._minutes, self._directory = office
        self._reception = reception
        # One who appears inside a portal, as when arriving by it, must step out before it works.
        self._were_outside = np.zeros(0, np.int64)

    def travellers(self) -> Iterator[Command]:
        world, portals = self._board.world, self._board.world.tables.portals
        if not len(portals.labels):
            return
        bodies = world.bodies[world.first_player :]
        bodies = bodies[bodies["state"] == State.ALIVE.value]
        labels = portals.labels[bodies["y"].astype(np.intp), bodies["x"].astype(np.intp)]
        were_outside, self._were_outside = self._were_outside, bodies["id"][labels == 0]
        inside = np.flatnonzero(labels)
        for index in inside[np.isin(bodies["id"][inside], were_outside)].tolist():
            avatar = self._roster.by_id.get(bodies["id"].item(index))
            place = portals.places[portals.covers[labels[index]].argmax()]
            if avatar and avatar.session and avatar.session.is_open:
                yield from self._send(
                    avatar, avatar.session, world.tables.names.name("place", place)
                )

    def _send(self, avatar: Avatar, session: Session, place: str) -> Iterator[Command]:
        portal = self._board.simulation.content.definition.geography.portals[place]
        if portal.shard == self._directory.shard:
            return
        if portal.shard not in self._directory.open_shards():
            session.refuse("portal_closed", f"shard {portal.shard} is full, or not running")
            return
        self._directory.count_in(portal.shard)
        yield self._registry.send_off(avatar, portal.shard, portal.at)
        session.is_waiting, session.opened_beat = True, self._board.beat
        self._reception.waiting[session] = None
        way = self._directory.way_to(portal.shard)
        self._minutes.once_saved(partial(self._reception.turn_away, session, way))
