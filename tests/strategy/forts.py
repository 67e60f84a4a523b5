"""A fort of blue's, 30 m square, with a gate to the west."""

import numpy as np

from warhost.world.bodies import State

FORT = """
    map: {width: 130, height: 110}
    landmarks:
      Keep: {at: [85, 55], radius: 1}
      Wall: {area: OUTLINE}
      Gate: {at: [70.5, 55]}
      Camp: {at: [12, 55], radius: 1}
      West: {at: [60, 55], radius: 1}
      East: {at: [112, 55], radius: 1}
      Yard: {at: [75, 46], radius: 1}
    sites: {Keep: {owner: blue}}
    walls: {Wall: {site: Keep, gates: Gate, rebuilt_after: 20s}}
"""
SQUARE = "[[70, 40], [100, 40], [100, 70], [70, 70]]"
DIAMOND = "[[70, 55], [85, 38], [102, 57], [85, 70]]"


def fort(more="", outline=SQUARE):
    return FORT.replace("OUTLINE", outline) + more


def is_inside(game, body):
    layout = game.world.walls.layout
    return layout.ward_at(body.x, body.y) == layout.keeps[0]


def inside(game, faction):
    alive = [it for it in game.all_of(faction=faction) if it.state == State.ALIVE]
    return sum(is_inside(game, it) for it in alive)


def fallen(game):
    return int(np.count_nonzero(~game.world.walls.standing))
