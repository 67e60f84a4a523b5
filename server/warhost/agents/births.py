"""A new mind, with a personality, for each body that comes to life."""

from warhost.agents.minds import NO_ACTION, Clue, Memory, Mind, Ordered
from warhost.agents.scene import Scene
from warhost.agents.tables import NO_BARK, Characters
from warhost.core.kernels import helper, inlined, routine
from warhost.rules.dice import Purpose, draw
from warhost.rules.picking import pick
from warhost.rules.program import Pick
from warhost.world.bodies import LONG_AGO, NEVER, NO_ROW, NOBODY, Body
from warhost.world.events import Happened, Log
from warhost.world.qualities import NO_PERSONALITY, Qualities


@helper
def _blank(mind: Mind, memory: Memory, body: int, tick: int) -> None:
    if mind.body != body:
        mind.body, mind.engagements = body, 0
    mind.target, mind.action, mind.weight, mind.fighting = NOBODY, NO_ACTION, 0, False
    mind.enemy_seen_tick = mind.busy_tick = memory.stance_tick = memory.bark_tick = LONG_AGO
    memory.clue, memory.clue_of, memory.call_tick = Clue.NOTHING, NOBODY, NEVER
    memory.shock, memory.phase, memory.phase_tick = 0, 0, tick
    memory.has_called = memory.summoned = memory.no_cover = memory.no_help = False


@helper
def _give_personality(qualities: Qualities, characters: Characters, body: Body, row: int) -> None:
    odds = characters.odds[characters.lines[body.archetype, body.faction]]
    roll = draw(qualities.seed, body.id, Purpose.PERSONALITY, 0)
    qualities.personalities[row] = personality = pick(odds, Pick.WEIGHTED, roll)
    for flag in range(qualities.flags.shape[1]):
        qualities.flags[row, flag] = personality != NO_PERSONALITY and (
            characters.flags[personality, flag] > 0
        )


@inlined
def awaken(scene: Scene, characters: Characters, row: int, tick: int) -> None:
    """A player keeps their flags through death, and has no personality but their own."""
    body = scene.people.bodies[row]
    _blank(scene.minds[row], scene.memories[row], body.id, tick)
    scene.patient_of[row], scene.senses[row].unseen_count = NO_ROW, 0
    scene.orders[row].kind, scene.orders[row].target, scene.orders[row].bark = (
        Ordered.NOTHING,
        NOBODY,
        NO_BARK,
    )
    if not scene.people.lives[row].is_player:
        _give_personality(scene.people.qualities, characters, body, row)


@routine
def awaken_newcomers(scene: Scene, characters: Characters, log: Log, npcs: int, tick: int) -> None:
    """The first `npcs` rows, and whoever has spawned in this tick."""
    for row in range(npcs):
        awaken(scene, characters, row, tick)
    for index in range(log.used[0]):
        if log.events[index].kind == Happened.SPAWNED:
            awaken(scene, characters, log.events[index].subject, tick)
