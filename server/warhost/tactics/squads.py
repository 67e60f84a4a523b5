"""A squad's state."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record

MOST_MEMBERS = 64
MOST_FOES = 32  # the nearest, whom it plans against
MOST_TURNS = 8  # in a flank's way round
MOST_VIAS = 16  # on its way to its goal
MOST_BARRED = 4  # plays that have lately failed
NO_PLAY = NO_GOAL = NO_SQUAD = -1


class Task(IntEnum):
    HOLD = 0  # go to the goal and stand there
    PATROL = 1  # walk the route, there and back
    WITHDRAW = 2  # go to the goal, avoiding battle
    PROTECT = 3  # stand round the goal, and between it and any enemy
    ATTACK = 4  # go to the goal in battle order, and follow a fight far
    ESCORT = 5  # keep with someone else, and guard them
    AMBUSH = 6  # hide at the chokepoint nearest the goal


SQUAD = record(
    faction=np.int32,
    drill=np.int32,
    first_row=np.int32,  # its own members hold the rows from here,
    own=np.int32,  # and are so many
    headcount=np.int32,  # of `members`, among whom merging moves the living
    members=(np.int32, MOST_MEMBERS),
    full_strength=np.float32,
    home_x=np.float32,
    home_y=np.float32,
    reserve=np.bool_,
    garrison=np.bool_,
    controlled=np.bool_,
    # Written by strategy.
    task=np.int32,
    goal=np.int32,  # its name, or NO_GOAL
    goal_x=np.float32,
    goal_y=np.float32,
    arrived=np.bool_,
    via_count=np.int32,  # still to pass, the next being the last
    via_xs=(np.float32, MOST_VIAS),
    via_ys=(np.float32, MOST_VIAS),
    route_start=np.int32,
    route_count=np.int32,
    route_at=np.int32,
    route_step=np.int32,
    escorts=np.int32,  # an archetype
    charge=np.int64,  # the one of them whom it has found
    aiding=np.int32,  # a squad
    # The situation. The company is those within earshot of the leader.
    leader=np.int32,  # this and the ward are rows, or NO_ROW
    ward=np.int32,
    alive=np.int32,
    company=np.int32,
    front=np.int32,
    support=np.int32,
    throwers=np.int32,
    retreating=np.int32,
    x=np.float32,
    y=np.float32,
    heading_x=np.float32,
    heading_y=np.float32,
    strength=np.float32,
    condition=np.float32,  # as a share of full strength
    slowest=np.float32,
    straggling_m=np.float32,
    ally_strength=np.float32,
    enemy_strength=np.float32,
    enemy_faction=np.int32,
    enemy_x=np.float32,
    enemy_y=np.float32,
    contact_tick=np.int64,
    friends=np.int32,  # who are fighting within earshot, its own members included
    friends_strength=np.float32,
    # The enemy, as its members see them.
    foe_count=np.int32,
    foes=(np.int32, MOST_FOES),
    players=np.int32,
    shooters=np.int32,
    healers=np.int32,
    exposed=np.int32,
    fleeing=np.int32,
    trapped=np.int32,
    after_ward=np.int32,
    in_melee=np.int32,
    power=np.float32,
    spread_m=np.float32,  # from their middle to the furthest
    gap_m=np.float32,
    closing=np.float32,
    mark=np.int64,  # the foe whom it most wants dead
    # The engagement.
    engaged=np.bool_,
    routed=np.bool_,  # until it gets home
    has_flanked=np.bool_,
    engaged_tick=np.int64,
    chase_tick=np.int64,  # when the first of a string of engagements began, and the next two where
    engaged_x=np.float32,
    engaged_y=np.float32,
    asked_tick=np.int64,  # for aid
    play=np.int32,
    play_tick=np.int64,
    play_strength=np.float32,  # as the play began, as are the next two
    play_x=np.float32,
    play_y=np.float32,
    favourite=np.int32,  # the play that its faction's lore advises, or NO_PLAY
    forced_play=np.int32,  # by an admin,
    forced_until=np.int64,  # until this tick
    barred=(np.int32, MOST_BARRED),
    barred_until=(np.int64, MOST_BARRED),
    # Ways round the enemy's left and right, as last looked for. An open side has no turns.
    ways_tick=np.int64,
    way_exists=(np.uint8, 2),
    turn_counts=(np.int32, 2),
    turn_xs=(np.float32, 2 * MOST_TURNS),
    turn_ys=(np.float32, 2 * MOST_TURNS),
    flankers=np.int32,
    flank_s=np.float32,  # until the pinners should close
    # The chokepoint that it lies in wait at, and the way out of it on its own side.
    trap_x=np.float32,
    trap_y=np.float32,
    trap_out_x=np.float32,
    trap_out_y=np.float32,
    trap_for_x=np.float32,  # the goal that it was chosen for
    trap_for_y=np.float32,
    trap_set=np.bool_,
    # With a network.
    foreseen=np.float32,  # its power, or 0 if the network has not said
    by_law=np.float32,  # Lanchester's ratio of the same fighters
    doubt=np.int32,
    stranger=np.int32,  # an archetype that the network does not know
    # Under a controller.
    searched_tick=np.int64,
    fallback=np.int32,
)
# By row: what a member's squad remembers of its part in the play.
PART = record(covered_tick=np.int64, wing=np.int32, turn=np.int32)

Squad = Annotated[Any, SQUAD]
Squads = Annotated[NDArray[Any], SQUAD]
Parts = Annotated[NDArray[Any], PART]
