"""Compiles the influence layers that a world's rules read."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from warhost.core.records import Floats, table
from warhost.core.schema import TICK_S, Names
from warhost.rules.compiler import RuleCompiler
from warhost.terrain.mapfile import MapFile
from warhost.terrain.zones import BLOCK, Zones
from warhost.world.land import ZoneFact
from warhost.world.layers import LAYER, REFRESH_TICKS, UNREAD, Layers, Source
from warhost.world.schema import LayerSpec


def compile_layers(specs: Mapping[str, LayerSpec], rules: RuleCompiler, names: Names) -> Layers:
    """Call it after every other rule is compiled: only then is it known which layers are read."""
    formulas: dict[str, int] = {}
    # A formula may read further layers, and those may be formulas.
    while fresh := [
        it
        for it in specs
        if it not in formulas and (specs[it].always or it in rules.named("layer"))
    ]:
        for name in fresh:
            formula = specs[name].formula
            formulas[name] = 0 if formula is None else rules.add_value(ZoneFact, {}, formula)
    slots = {name: slot for slot, name in enumerate(it for it in specs if it in formulas)}

    def layer(name: str, spec: LayerSpec) -> dict[str, Any]:
        return {
            "source": Source[(spec.source or "formula").upper()],
            "trait": names.index("trait", spec.trait),
            "kept": 0.5 ** (REFRESH_TICKS * TICK_S / max(spec.half_life, 1e-3)),
            "spread_m": spec.spread,
            "formula": formulas.get(name, 0),
            "slot": slots.get(name, UNREAD),
        }

    return table(LAYER, (layer(*each) for each in specs.items()))


def ground_deposits(spec: LayerSpec, source: MapFile, zones: Zones) -> Floats:
    """What each zone's ground is worth, where a full block of ground worth 1 comes to 1."""
    worth = np.array([spec.grounds.get(ground.name, 0) for ground in source.grounds])
    walkable = ~source.blocked
    totals = np.bincount(zones.zone_at[walkable], worth[source.ground[walkable]], len(zones.spots))
    return (totals / BLOCK**2).astype(np.float32)
