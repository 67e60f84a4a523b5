"""Compiles a world's factions, sites and habitats for the strategy tier."""

from functools import cache

import numpy as np

from warhost.content.definition import Definition
from warhost.content.schema import Spawn
from warhost.rules.compiler import RuleCompiler
from warhost.strategy.doctrine import Charter, Doctrine, Economy, compile_doctrine, compile_economy
from warhost.strategy.ledger import NO_SITE, spot_at
from warhost.strategy.sites import Site
from warhost.strategy.strategy import StrategyTables
from warhost.strategy.wildlife import Habitat

LEVY = "(levy)"  # a reserve that no hook can name

Levies = dict[tuple[str, str, str], Spawn]  # by faction, `recruits` or `buildings`, and name


def levy_spawns(defined: Definition) -> Levies:
    """Everything that a faction could ever raise has its rows from the start, lying empty."""
    spawns: Levies = {}
    for name, faction in defined.factions.items():
        if faction.economy is None:
            continue
        economy = defined.economies[faction.economy]
        shared = {"faction": name, "at": faction.base, "reserve": LEVY, "spread": economy.spread}
        for kind, it in economy.recruits.items():
            own = {"squad": it.squad, "tactics": it.tactics or economy.tactics, "called": it.called}
            spawns[name, "recruits", kind] = Spawn.model_construct(
                None, count=it.most, **shared, **own
            )
        for kind, building in economy.buildings.items():
            own = {"units": {building.unit: 1}, "tactics": ""}
            spawns[name, "buildings", kind] = Spawn.model_construct(
                None, count=building.most, **shared, **own
            )
    return spawns


def compile_strategy(
    defined: Definition, spawns: list[Spawn], levies: Levies, rules: RuleCompiler
) -> StrategyTables:
    """The levies are the last of the `spawns`."""
    names, geography = defined.names, defined.geography
    numbers = {key: index for index, key in enumerate(levies, start=len(spawns) - len(levies))}

    @cache
    def doctrine(name: str) -> Doctrine:
        return compile_doctrine(defined.strategies[name], defined.tasks, rules)

    @cache
    def economy(name: str) -> Economy:
        return compile_economy(defined.economies[name], rules)

    @cache
    def habitat(name: str) -> Habitat:
        spec = defined.habitats[name]
        return Habitat(spec, rules.add(spec, [spec], spec))

    def spawns_of(faction: str, kind: str) -> dict[str, int]:
        return {key[2]: index for key, index in numbers.items() if key[:2] == (faction, kind)}

    sites = _sites(defined)
    site_numbers = {site.name: index for index, site in enumerate(sites)}
    charters = [
        Charter(
            names.index("faction", name),
            spec,
            site_numbers.get(spec.base or "", NO_SITE),
            doctrine(spec.strategy),
            economy(spec.economy) if spec.economy else None,
            spawns_of(name, "recruits"),
            spawns_of(name, "buildings"),
        )
        for name, spec in defined.factions.items()
        if spec.strategy
    ]
    conquerors = np.zeros(len(defined.factions), np.uint8)
    conquerors[[it.faction for it in charters if it.doctrine.conquers]] = True
    conquerors[names.index("faction", defined.players.faction)] = True
    goals = [goal for it in charters for goal in it.doctrine.spec.goals.values()]
    chokepoints = geography.atlas.analysis.chokepoints if charters else []
    return StrategyTables(
        charters,
        sites,
        conquerors,
        [spot_at(it.x, it.y) for it in chokepoints],
        {
            name: spot_at(
                *geography.places[name].anchor(geography.terrain), site_numbers.get(name, NO_SITE)
            )
            for goal in goals
            for name in goal.places
        },
        [habitat(spawn.habitat) if spawn.habitat else None for spawn in spawns],
        [spawn.expendable for spawn in spawns],
    )


def _sites(defined: Definition) -> list[Site]:
    """Every base is a site too, wherever some faction has a strategy."""
    geography, factions = defined.geography, defined.factions
    bases = {it.base: name for name, it in reversed(factions.items()) if it.base}
    at_war = any(it.strategy for it in factions.values())
    specs = defined.sites | {
        it: defined.usual_site for it in bases if at_war and it not in defined.sites
    }
    safe, sites = [geography.places[name] for name in geography.safe_places], []
    for name, spec in specs.items():
        place = geography.places[name]
        x, y = place.anchor(geography.terrain)
        can_fall = name not in bases if spec.can_fall is None else spec.can_fall
        sites.append(
            Site(
                name,
                x,
                y,
                max(spec.radius, place.extent),
                defined.names.index("faction", spec.owner or bases.get(name)),
                can_fall and all(it.gap(x, y) > 0 for it in safe),
                spec.overrun,
                spec.falls_after,
                spec.worth,
                spec.yields,
            )
        )
    return sites
