"""The facts that a brain's rules can name. `own_facts` and `target_facts` read them."""

from collections.abc import Iterable

from warhost.rules.facts import Facts, include
from warhost.world.facts import BODY_FACT_COUNT, BodyFact
from warhost.world.land import ZONE_FACT_COUNT, ZoneFact


class Fact(Facts):
    include(vars(), ZoneFact)
    include(vars(), BodyFact)
    NERVE = "0..1", "Its draw for this engagement. It should retreat while the chance exceeds this"
    WHIM = "0..1", "Another draw for this engagement, to choose among reactions with"
    IMPULSE = "0..1", "A draw that lasts a second, however often it thinks"
    MORALE_SHIFT = "number", "What hooks have done to its morale, from -1 to 1. It fades"
    DOING = "true/false", "This is its current action", "action"
    ACTION_TIME = "s", "Since it began its current action"
    STANCE_TIME = "s", "Since it last began or ceased to retreat"
    IN_PHASE = "true/false", "This is its brain's current phase", "phase"
    PHASE_TIME = "s", "Since that phase began"
    IN_FIGHT = "true/false", "It has had a target within its brain's `calm_after`"
    FIGHT_TIME = "s", "Since that fight began; 0 out of one"
    CALM_TIME = "s", "Since it last saw an enemy, or learnt of one from a blow or a call"
    HURT_TIME = "s", "Since it was last hit"
    RESPAWN_TIME = "s", "Since it respawned; vast in a first life"
    READY = "true/false", "It has this ability, off cooldown, and can pay for it", "ability"
    SPECIAL_READY = "true/false", "That is so of one of its harmful `special` abilities"
    NO_WAY = "true/false", "It cannot get where it is going, or is cornered in flight"
    NO_COVER = "true/false", "It has looked for cover in this fight, and found none"
    NO_HELP = "true/false", "It has looked for an ally to run to in this fight, and found none"
    HAS_CALLED = "true/false", "It has called for help in this fight"
    SUMMONED = "true/false", "It has heard another's call in this fight"
    SHOT_DISTANCE = "m", "How far off its latest shot that `lobs` or `misses` fell; 0 with none"
    HEALTH_LOST = "points", "Since the present try began, if it `learns`"
    CLUE = "true/false", "Its clue is a `sighting`, a `call` or a `noise`", "clue"
    CLUE_TIME = "s", "The age of its clue; vast with none"
    CLUE_DISTANCE = "m", "To where that clue points; vast with none"
    ALLIES = "count", "Allies within its `sight`, seen or not, itself included"
    ENEMIES = "count", "Enemies in sight"
    FIGHTING_ALLIES = "count", "Those of `allies` who are armed and not retreating"
    FIGHTING_ENEMIES = "count", "Those of `enemies` who are armed and not retreating"
    ALLY_STRENGTH = "strength", "Of those `allies`"
    ENEMY_STRENGTH = "strength", "Of the enemies in sight"
    FLEEING_ALLY_STRENGTH = "strength", "The part of `ally_strength` that is retreating"
    FLEEING_ENEMY_STRENGTH = "strength", "The part of `enemy_strength` that is retreating"
    INSIDE = "true/false", "It stands within this place", "place"
    HOME_DISTANCE = "m", "From where it spawns"
    BASE_DISTANCE = "m", "From the edge of its faction's base; 0 inside, vast with no base"
    REFUGE_DISTANCE = (
        "m",
        "From where `fall_back` leads: its base's middle, or its home if that is far off",
    )
    CUT_OFF = "true/false", "The enemies last seen lie on the way to that refuge"
    IN_SQUAD = "true/false", "It belongs to a squad"
    IS_LEADER = "true/false", "It leads its squad"
    LEADER_DISTANCE = "m", "From its squad's leader; 0 for the leader, vast with none"
    ORDERED = "true/false", "This is its squad's order to it", "order"
    ORDER_DISTANCE = "m", "From where it is ordered to be"
    POSTED = "true/false", "Its order limits where it may fight"
    HAS_PATIENT = "true/false", "Its `patients` rule chose someone to heal"
    PATIENT_HEALTH = "0..1", "That ally's health; 1 with none"
    # The target is the candidate under `targets` and `patients`, and the chosen enemy elsewhere.
    HAS_TARGET = "true/false", "Its `targets` rule chose an enemy"
    TARGET_DISTANCE = "m", "To the target; vast with none"
    TARGET_UNSEEN_TIME = "s", "Since it last knew where the target was; 0 in sight"
    TARGET_IS_CURRENT = "true/false", "It chose this target last time"
    TARGET_IS_ORDERED = "true/false", "Its squad assigned it this target"
    TARGET_IN_BOUNDS = "true/false", "It could strike the target and still keep to its order"
    TARGET_HIT_ME = "true/false", "The target was the last to hit it"
    TARGET_THREAT = "threat", "The target's entry in its threat table"
    TARGET_TAUNTS = "true/false", "The target's taunt on it is the latest, and still runs"
    TARGET_CROWD = "count", "Others ahead of it who attack that enemy, or heal that ally"
    TARGET_IN_OPEN = "true/false", "It could walk straight to the target"
    TARGET_REACHABLE = "true/false", "Some way, however long, leads to the target"
    TARGET_SIDE = (
        "true/false",
        "The target is to its `front`, `left` or `right`, or `behind`",
        "side",
    )
    HARM_DONE = "points", "Health that the target has lost since that try began"
    TARGET_REPEATS = (
        "count",
        "Times that a player lately used this special, by `difficulty`",
        "ability",
    )
    TARGET_NEXT = "0..1", "How sure it is that this will be a player's next special", "ability"
    TARGET_NEXT_CHANCE = "0..1", "How sure it is of the likeliest. Three repeats give 0.67"
    TARGET_NEXT_HARM = "points", "The usual damage of that one"
    TARGET_NEXT_TIME = "s", "Until that is due, and below 0 once overdue; vast with none"
    TARGET_FAVOURS = "0..1", "How sure it is that a player strikes from this side", "side"
    COVER_DISTANCE = "m", "To where the target could not see it; vast if not within 16 m"
    include(vars(), BodyFact, "target")


FIRST_BODY_FACT = ZONE_FACT_COUNT
FIRST_TARGET_BODY_FACT = len(Fact) - BODY_FACT_COUNT
HABIT_FACTS = {it.word for it in Fact if Fact.TARGET_REPEATS <= it < Fact.COVER_DISTANCE}
_OF_ALLIES = Fact.ALLIES, Fact.FIGHTING_ALLIES, Fact.ALLY_STRENGTH, Fact.FLEEING_ALLY_STRENGTH
_ALLY_WORDS = {it.word for it in _OF_ALLIES}


def need_allies_counted(facts: Iterable[Facts]) -> bool:
    """By word, since a squad's `ally_strength` is made of its members'."""
    return not _ALLY_WORDS.isdisjoint(it.word for it in facts)
