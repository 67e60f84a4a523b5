"""Most NPCs are calm most of the time, and most of a brain's rules then weigh nothing."""

from warhost.agents.facts import Fact
from warhost.agents.scene import Scene
from warhost.core.kernels import inlined
from warhost.rules.facts import Facts
from warhost.rules.program import LARGEST
from warhost.world.bodies import NO_ROW

WHEN_CALM: dict[Facts, float] = {
    **{it: 0 for it in Fact if it >= Fact.HAS_TARGET},
    Fact.TARGET_DISTANCE: LARGEST,
    Fact.TARGET_NEXT_TIME: LARGEST,
    Fact.ENEMIES: 0,
    Fact.FIGHTING_ENEMIES: 0,
    Fact.ENEMY_STRENGTH: 0,
    Fact.FLEEING_ENEMY_STRENGTH: 0,
    Fact["RETREATING"]: 0,
}


@inlined
def is_calm(scene: Scene, row: int, target: int) -> bool:
    sees_none = scene.senses[row].enemies == 0
    return bool((target == NO_ROW) & sees_none & (not scene.people.bodies[row].retreating))
