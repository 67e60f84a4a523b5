"""Washes of colour over the map. Each value is a byte for a zone."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.errors import UserError, unknown_name
from warhost.rules.compiler import RuleCompiler
from warhost.rules.reasons import VAST
from warhost.rules.terms import RuleError
from warhost.strategy.explaining import realm_named
from warhost.strategy.intel import FRESH_S
from warhost.studio.questions import Overlay
from warhost.studio.sight import Answer, Sight, column, deflated
from warhost.world.bodies import State
from warhost.world.land import SHAPE_FACTS, Survey, ZoneFact, layers_read_by
from warhost.world.layers import UNREAD, Source
from warhost.world.world import World

FORGOTTEN_S = 255  # the most that a byte holds
MOST_GHOSTS = 2000


def overlay(sight: Sight, asked: Overlay) -> Answer:
    world = sight.simulation.world
    match asked.kind:
        case "layer":
            return _layer(sight, asked)
        case "formula":
            return _formula(sight, asked.text, asked.faction)
        case "regions":
            return _regions(sight)
        case "fog":
            return _fog(sight, asked.faction)
    players = world.bodies[world.first_player :]
    players = players[players["state"] == State.ALIVE.value]
    return {"kind": "players", **{axis: column(players[axis], "<f4") for axis in "xy"}}


def _index(world: World, kind: str, name: str) -> int:
    if name not in (known := world.tables.names.known[kind]):
        raise UserError(unknown_name(kind, name, known))
    return int(known[name])


def _kept_layer(world: World, name: str) -> Any:
    if (layer := world.tables.layers[_index(world, "layer", name)]).slot == UNREAD:
        raise UserError(
            f"no rule reads the layer {name}, so it is not kept; give it `always: true`"
        )
    return layer


def _layer(sight: Sight, asked: Overlay) -> Answer:
    world = sight.simulation.world
    layer = _kept_layer(world, asked.text)
    if layer.source in (Source.GROUND, Source.FORMULA):  # these are nobody's own
        is_a_view = bool(layer.source == Source.FORMULA)
        line = _index(world, "faction", asked.faction) if is_a_view else 0
        world.influence.draw([(ZoneFact.INFLUENCE, _index(world, "layer", asked.text))], line)
        return _scale(world.influence.maps[layer.slot, line]) | {"is_a_view": is_a_view}
    maps = world.influence.maps[layer.slot]
    peak = float(maps.sum(axis=0).max())
    # The root keeps a patrol visible beside a town.
    shares = {
        faction: column(255 * np.sqrt(values.clip(0, peak) / peak), "u1")
        for faction, values in enumerate(maps)
        if peak > 0 and values.any()
    }
    return {"kind": "factions", "peak": peak, "shares": shares}


def _formula(sight: Sight, text: str, faction: str) -> Answer:
    world = sight.simulation.world
    compiler, land = RuleCompiler(world.tables.names), world.influence.land
    try:
        compiler.add_value(ZoneFact, {}, text)
    except RuleError as error:
        raise UserError(str(error)) from None
    for name in compiler.named("layer"):
        _kept_layer(world, name)
    if compiler.named("fact") & SHAPE_FACTS and not len(land.features):
        land = land._replace(features=sight.lay().features)
    book, line = compiler.book(), _index(world, "faction", faction)
    world.influence.draw(layers_read_by(book, 0), line)
    return _scale(Survey(land, book).work_out(0, line)) | {"is_a_view": True}


def _scale(values: NDArray[np.float32]) -> Answer:
    """From -127 to 127, with 0 where it is 0. What is vast does not drown out the rest."""
    finite = values[np.abs(values) < VAST]
    low, high = float(finite.min(initial=0)), float(finite.max(initial=0))
    shares = (values / (max(-low, high) or 1)).clip(-1, 1)
    return {"kind": "scale", "low": low, "high": high, "values": column(127 * shares, "i1")}


def _regions(sight: Sight) -> Answer:
    lay = sight.lay()
    return {
        "kind": "regions",
        "step": lay.step,
        "width": lay.region_at.shape[1],
        "region_at": deflated(lay.region_at, "<i2"),
        "dead_ends": [it.dead_end for it in lay.regions],
        "chokepoints": list(map(asdict, lay.chokepoints)),
    }


def _fog(sight: Sight, faction: str) -> Answer:
    intel = realm_named(sight.simulation.strategy, faction).intel
    ghosts = intel.ghosts[intel.hostile() & intel.ghosts["placed"]]
    ghosts = ghosts[ghosts["age_s"] > 1][:MOST_GHOSTS]
    return {
        "kind": "fog",
        "unseen_s": column(intel.unseen_s.clip(0, FORGOTTEN_S), "u1"),
        "fresh_s": FRESH_S,
        "ghosts": {name: column(ghosts[name], "<f4") for name in ("x", "y", "faction", "trust")},
    }
