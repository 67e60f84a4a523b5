"""A small vale in which orcs stand still, a scout watches them, and a captain hears of it."""

from warhost.story.errands import Talk
from warhost.world.players import Join

VALE = """
    map: {width: 400, height: 200}
    landmarks:
      Fort: {at: [100, 100], called: the fort}
      River: {line: [[60, 0], [60, 200]], called: the river, radius: 2}
      Lair: {at: [LAIR], in_news: false}
    factions: {red: {called: orcs}, blue: {called: settlers}}
    givers: {Captain: {faction: blue, at: Fort}}
    archetypes:
      statue: {extends: soldier, speed: 0, brain: fearless, recovery: 0}
      crier: {health: 100000}
      dummy: {health: 100000}
      adventurer: {health: 5000}
    spawns:
      - {faction: red, at: Lair, spread: 1, squad: {statue: 5}}
      - {faction: blue, at: Lair, units: {dummy: 1}}
    voices:
      herald:
        stories: {attack: {allow: hostile, phrases: "{{ them }} fight {{ enemy }} {{ where }}."}}
"""


def vale(lair="100, 60", more=""):
    return VALE.replace("LAIR", lair) + more


def enter(game, name="Ada", place="Fort"):
    return game.step(Join(name, place=place))


def sent(game, player, kind):
    return [it for to, it in game.notices if to == player and it["type"] == kind]


def talk(game, player, giver="Captain"):
    assert game.step(Talk(player, giver)) is None
    return sent(game, player, "told")[-1]


def texts(game):
    return [it["text"] for it in game.news]
