import json
import textwrap

import numpy as np
import pytest

from tests.games import open_ground
from tests.strategy.wars import living
from warhost.content.reading import BUNDLED
from warhost.world.land import ZoneFact
from warhost.world.players import Join

WORLD = """
    landmarks:
      {Here: {at: [80, 20]}, West: {at: [56, 20]}, East: {at: [108, 20]}, Near: {at: [92, 20]}}
    factions: {wild: {}, pack: {%(pack)s}}
    archetypes:
      deer: {extends: herd_animal, stats: {fondness: %(fondness)s}}
      lurker: {extends: dummy, traits: predator}
    spawns:
      - {faction: wild, at: %(at)s, units: {deer: 5}, %(roams)s}
      - {%(other)s}
    %(more)s
"""


def start(play, grid=None, **keys):
    usual = {"pack": "", "fondness": 0, "at": "Here", "roams": "habitat: pasture", "more": ""}
    keys = usual | {"other": "faction: wild, at: West, units: {dummy: 1}"} | keys
    return play(WORLD % keys, open_ground(160, 40) if grid is None else grid)


def middle(game, archetype="deer"):
    return float(np.mean([it.x for it in living(game, archetype)]))


def test_a_herd_moves_toward_food_and_stays_there(play):
    game = play(
        f"map: {json.dumps(str(BUNDLED / 'greenvale' / 'greenvale.tmx'))}\n"
        + textwrap.dedent("""
        landmarks: {Road: {at: [150, 80]}}
        factions: {wild: {}}
        spawns: [{faction: wild, at: Road, units: {herd_animal: 5}, habitat: pasture}]
        """)
    )
    food, zone_at = (
        game.content.world.names.index("layer", "food"),
        game.content.world.zones.zone_at,
    )

    def underfoot():
        zones = np.array([zone_at[int(it.y), int(it.x)] for it in living(game)])
        return game.world.influence.survey.read(ZoneFact.INFLUENCE, food, 0, zones).mean()

    before = underfoot()
    game.run(180)
    assert underfoot() > 1.5 * before


def test_a_herd_moves_away_from_predators(play):
    game = start(play, other="faction: pack, at: Here, units: {lurker: 4}")
    game.run(60)
    assert abs(middle(game) - 80) > 20


def test_a_pack_follows_its_prey_and_eats_it(play):
    pack = "faction: pack, at: West, squad: {hunting_beast: 4}, habitat: hunting_ground"
    game = start(play, at="East", roams="", pack="hostile_to: wild", other=pack)
    game.run_until(lambda: len(living(game, "deer")) < 5, within_seconds=120)


@pytest.mark.parametrize(("fondness", "nearer"), [(1, True), (-1, False)])
def test_a_kind_is_drawn_to_players_or_driven_from_them(play, fondness, nearer):
    game = start(play, at="Near", fondness=fondness)
    game.step(Join("Ada", place="East"))
    game.run(70)
    assert abs(middle(game) - 108) < 10 if nearer else abs(middle(game) - 108) > 25


def test_a_herd_keeps_within_its_range_and_respawns_at_its_new_home(play):
    more = "habitats: {pasture: {range: 30, weight: 1 + origin_distance, modifiers: []}}"
    game = start(play, more=more)
    game.run(120)
    homes = game.world.lives[[int(it.id) % 2**20 for it in living(game, "deer")]]
    assert all(20 < np.hypot(it.home_x - 80, it.home_y - 20) < 35 for it in homes)
