"""A snapshot's comings, goings and changes, against what its player was last sent."""

import numpy as np

from warhost.core.kernels import inlined
from warhost.core.records import Indexes, Ints
from warhost.shard.draft import NO_SLOT_YET, OUT_OF_VIEW, Draft
from warhost.shard.looks import Looks
from warhost.world.bodies import NOBODY, row_of
from warhost.world.population import Population

LONGEST_LEAP = 127  # further than this, an entity leaves and enters again
STEPPER_BYTES = 32


@inlined
def update_known(sent: Looks, looks: Looks, slot_of: Ints, draft: Draft) -> tuple[int, bool]:
    """Returns how many stay in view, and whether any of those has a new cast or effects."""
    stayed, revised = 0, False
    header, leaves, steps, leaps, turns, healths, intents = draft.header[0], 0, 0, 0, 0, 0, 0
    for byte in range(STEPPER_BYTES):
        draft.steppers[byte].bits = 0
    for slot in range(len(sent)):
        last = sent[slot]
        if last.id == NOBODY:
            continue
        row = row_of(last.id)
        look = looks[row]
        dx, dy = np.int64(look.x) - np.int64(last.x), np.int64(look.y) - np.int64(last.y)
        far = max(abs(dx), abs(dy)) > LONGEST_LEAP
        if (slot_of[row] == OUT_OF_VIEW) | (look.id != last.id) | far:
            draft.leaves[leaves].slot, last.id = slot, NOBODY
            leaves += 1
            continue
        slot_of[row], stayed = slot + 1, stayed + 1
        revised |= look.revision != last.revision
        # Rows are written first and counted after, as a branch would often be mispredicted.
        if ((dx + 8) | (dy + 8)) & ~15:
            leap = draft.leaps[leaps]
            leap.slot, leap.dx, leap.dy, leaps = slot, dx, dy, leaps + 1
        else:
            draft.steps[steps].nibbles, moved = (dx & 15) | (dy & 15) << 4, (dx | dy) != 0
            draft.steppers[slot >> 3].bits |= moved << (slot & 7)
            steps += moved
        draft.turns[turns].slot, draft.turns[turns].facing = slot, look.facing
        draft.healths[healths].slot, draft.healths[healths].health = slot, look.health
        draft.intents[intents].slot, draft.intents[intents].intent = slot, look.intent
        turns += look.facing != last.facing
        healths += look.health != last.health
        intents += look.intent != last.intent
        last.x, last.y, last.facing = look.x, look.y, look.facing
        last.health, last.intent = look.health, look.intent
    header.leaves, header.steps, header.leaps = leaves, steps, leaps
    header.turns, header.healths, header.intents = turns, healths, intents
    header.steppers = (len(sent) + 7) >> 3 if steps else 0
    return stayed, revised


@inlined
def add_newcomers(
    sent: Looks, rows: Indexes, people: Population, looks: Looks, slot_of: Ints, draft: Draft
) -> int:
    """Give each a slot, and return one more than the highest given."""
    enters = slot = 0
    for row in rows:
        if slot_of[row] != NO_SLOT_YET:
            continue
        while sent[slot].id != NOBODY:
            slot += 1
        body, look, enter = people.bodies[row], looks[row], draft.enters[enters]
        enter.slot, enter.archetype, enter.faction = slot, body.archetype, body.faction
        enter.id, enter.x, enter.y, enter.facing = look.id, look.x, look.y, look.facing
        enter.health, enter.intent, sent[slot] = look.health, look.intent, look
        has_status = people.fighters[row].casting or people.afflictions.counts[row] > 0
        sent[slot].revision = (look.revision - has_status) & 255
        slot_of[row] = slot = slot + 1
        enters += 1
    draft.header[0].enters = enters
    return slot
