"""What tests read of a faction, by the same reports that a designer gets."""

from warhost.strategy.explaining import describe_war
from warhost.world.bodies import State


def war(game):
    return describe_war(game.simulation.strategy, game.simulation.players.names)


def faction(game, name="red"):
    return war(game)["factions"][name]


def manned(game, name, of="red"):
    return [it for it in faction(game, of)["goals"] if it["name"] == name and it["squads"]]


def owner(game, site):
    return war(game)["sites"][site]["owner"]


def history(game, turn):
    return [it for it in war(game)["history"] if it["turn"] == turn]


def living(game, archetype=None, of=None):
    return [it for it in game.all_of(archetype, of) if it.state == State.ALIVE]


def within(game, seconds, condition):
    """As `run_until`, asking once a second, since a report takes longer than a tick."""
    for _ in range(seconds):
        game.run(1)
        if condition():
            return
    raise AssertionError(f"it did not happen within {seconds} s")
