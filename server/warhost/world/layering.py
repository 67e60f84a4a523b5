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
    formulas, ruled = dict[str, int](), rules.named("layer")
    sources: dict[str, set[str]] = {}
    # A formula may read further layers, and those may be formulas.
    while fresh := [
        it
        for it in specs
        if it not in formulas and (specs[it].always or it in rules.named("layer"))
    ]:
        for name in fresh:
            formula, formulas[name] = specs[name].formula, 0
            if formula is not None:
                formulas[name] = rules.add_value(ZoneFact, {}, formula)
                sources[name] = {
                    it for term in rules.asked(formulas[name]) for it in term.arguments
                }
    on_demand = _only_shown(sources, ruled)
    kept = sorted((it for it in specs if it in formulas), key=on_demand.__contains__)
    slots = {name: slot for slot, name in enumerate(kept)}

    def layer(name: str, spec: LayerSpec) -> dict[str, Any]:
        return {
            "source": Source[(spec.source or "formula").upper()],
            "trait": names.index("trait", spec.trait),
            "kept": 0.5 ** (REFRESH_TICKS * TICK_S / max(spec.half_life, 1e-3)),
            "spread_m": spec.spread,
            "formula": formulas.get(name, 0),
            "slot": slots.get(name, UNREAD),
            "on_demand": name in on_demand,
        }

    return table(LAYER, (layer(*each) for each in specs.items()))


def _only_shown(sources: Mapping[str, set[str]], ruled: set[str]) -> set[str]:
    """The formulas that no rule depends on, and that do not feed back on themselves."""
    ticking = set(sources)
    while idle := ticking - ruled.union(*(sources[it] for it in ticking)):
        ticking -= idle
    return sources.keys() - ticking


def ground_deposits(spec: LayerSpec, source: MapFile, zones: Zones) -> Floats:
    """What each zone's ground is worth, where a full block of ground worth 1 comes to 1."""
    worth = np.array([spec.grounds.get(ground.name, 0) for ground in source.grounds])
    walkable = ~source.blocked
    totals = np.bincount(zones.zone_at[walkable], worth[source.ground[walkable]], len(zones.spots))
    return (totals / BLOCK**2).astype(np.float32)
