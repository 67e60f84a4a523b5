"""What an overloaded shard goes without. The level is a command, so that a run can be replayed."""

from dataclasses import dataclass

# The level from which each applies.
NO_FAR_SEARCH = 1
NO_SEARCH = NO_NEWCOMERS = 2
HALF_THE_SNAPSHOTS = HIGHEST = 3


@dataclass(frozen=True)
class Shed:
    level: int


def turns_to_a_thought(level: int) -> int:
    """For NPCs that no player is near."""
    return 1 << min(level, 2)
