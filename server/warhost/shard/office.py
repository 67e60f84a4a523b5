from typing import NamedTuple

from warhost.shard.directory import Directory
from warhost.shard.minutes import Minutes
from warhost.shard.registry import Registry
from warhost.shard.roster import Roster
from warhost.shard.switchboard import Switchboard


class Office(NamedTuple):
    """What those who deal with a shard's players all work from."""

    board: Switchboard
    roster: Roster
    registry: Registry
    minutes: Minutes
    directory: Directory
