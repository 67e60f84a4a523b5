"""Who is in a player's view."""

from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable, Ints
from warhost.shard.draft import NO_SLOT_YET, OUT_OF_VIEW
from warhost.shard.looks import Looks
from warhost.world.bodies import Stance, State, row_of
from warhost.world.neighbours import Found, Grid, gather, keep_nearest
from warhost.world.population import Population
from warhost_protocol.layout import MOST_IN_VIEW

# In a crush, each of these scales a body's squared distance.
VITAL, NOTABLE, CORPSE, SEEN_ALREADY = 1e-8, 1 / 16, 4.0, 0.7


@helper
def _rank(
    people: Population,
    stances: ByteTable,
    circles: Ints,
    known: Looks,
    slot_of: Ints,
    me: int,
    found: Found,
    count: int,
) -> None:
    for last in known:
        slot_of[row_of(last.id)] = NO_SLOT_YET
    target, attacker = people.fighters[me].target, people.wounds[me].attacker
    for index in range(count):
        row = found.rows[index]
        body, scale = people.bodies[row], 1.0 if slot_of[row] == OUT_OF_VIEW else SEEN_ALREADY
        in_party = circles[row] > 0 and circles[row] == circles[me]
        if in_party or body.id == target or body.id == attacker:
            scale = VITAL
        elif body.state != State.ALIVE:
            scale *= CORPSE
        elif circles[row] < 0 or stances[people.bodies[me].faction, body.faction] == Stance.ENEMY:
            scale *= NOTABLE
        found.squared_m[index] = -1 if row == me else (found.squared_m[index] + 1) * scale
    for last in known:
        slot_of[row_of(last.id)] = OUT_OF_VIEW


@inlined
def choose_seen(
    people: Population,
    stances: ByteTable,
    circles: Ints,
    known: Looks,
    slot_of: Ints,
    grid: Grid,
    me: int,
    view_m: float,
    found: Found,
) -> int:
    """Put them in `found`. A row's circle is its party's number, or -1 for a quest giver."""
    body = people.bodies[me]
    count = gather(grid, body.x, body.y, view_m, found)
    if body.state == State.GONE:  # their corpse has faded, but they still see themselves
        found.rows[count], count = me, count + 1
    if count > MOST_IN_VIEW:
        _rank(people, stances, circles, known, slot_of, me, found, count)
    return keep_nearest(found, count, MOST_IN_VIEW)
