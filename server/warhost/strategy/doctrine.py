"""Strategies, tasks and economies, compiled. A number that stands for a rule is a program."""

from collections.abc import Mapping
from dataclasses import dataclass

from warhost.rules.compiler import RuleCompiler
from warhost.rules.parser import Source
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.foresight.moves import Reply, replies_of
from warhost.strategy.schema import MANAGERS, SPENDINGS, CommandSpec, GoalSpec, StrategySpec
from warhost.strategy.sieges.schema import SiegeRule, compile_siege
from warhost.strategy.task_schema import TaskSpec
from warhost.world.land import ZoneFact

BEST, WEIGHTED = Choice.model_construct(), Choice.model_construct(pick="weighted")

Reading = tuple[ZoneFact, str]  # of a layer


@dataclass(frozen=True)
class GoalRule:
    spec: GoalSpec
    program: int  # its weight, needs, wants and most
    peaks: int | None


@dataclass(frozen=True)
class TaskRule:
    spec: TaskSpec
    program: int  # each method's weight; or allow, until and fails
    forecast: int | None  # allow, cost and each effect; or what it achieves
    avoids: int | None
    siege: SiegeRule | None


@dataclass(frozen=True)
class ForesightRule:
    program: int  # caution, expects, site_worth and inertia
    replies: list[Reply]


@dataclass(frozen=True)
class Doctrine:
    spec: StrategySpec
    goals: dict[str, GoalRule]
    tasks: dict[str, TaskRule]
    crews: dict[str, int]  # its weight, and keeps
    refuge: int
    temperaments: int
    budgets: dict[str, int]  # by temperament: each aim, and then each kind of spending
    postures: dict[str, int]
    deals: dict[str, int]  # its weight as an offer, and accepts
    foresight: ForesightRule | None
    readings: set[Reading]

    @property
    def conquers(self) -> bool:
        return any(it.by == "war" and it.at == "enemy_sites" for it in self.spec.goals.values())


@dataclass(frozen=True)
class Economy:
    spec: EconomySpec
    recruits: int
    buildings: int
    siting: dict[str, int]  # by building
    research: int
    policies: int
    readings: set[Reading]


@dataclass(frozen=True)
class Charter:
    """What one faction is given, and allowed."""

    faction: int
    spec: CommandSpec
    base: int  # a site, or NO_SITE
    doctrine: Doctrine
    economy: Economy | None
    levies: dict[str, int]  # the spawn of each kind of recruit,
    building_spawns: dict[str, int]  # and of each building


def _readings(rules: RuleCompiler, since: int) -> set[Reading]:
    asked = (it for it in rules.asked(since) if it.fact.takes == ("layer",))
    return {(ZoneFact[it.fact.name], it.arguments[0]) for it in asked}


def _amounts(*sources: Source) -> list[Option]:
    """Further expressions for a program to work out, in the place of options."""
    return [Option.model_construct(weight=source) for source in sources]


def _formula(source: Source | None, rules: RuleCompiler) -> int | None:
    return None if source is None else rules.add_value(ZoneFact, {}, source)


def _task(spec: TaskSpec, rules: RuleCompiler) -> TaskRule:
    tests = [Option.model_construct(allow=it) for it in (spec.allow, spec.until, spec.fails)]
    foreseen = [spec.allow, spec.cost, *spec.effects.values()] if spec.do else []
    foreseen += [] if spec.achieves is None else [spec.achieves]
    return TaskRule(
        spec,
        rules.add(spec, spec.methods.values() or tests, BEST),
        rules.add_values(spec.FACTS, spec.values, foreseen) if foreseen else None,
        _formula(spec.avoids, rules),
        compile_siege(spec.siege, rules) if spec.siege else None,
    )


def _with_test(rules: RuleCompiler, spec: RuleSet, option: Option, test: Source) -> int:
    return rules.add(spec, [option, Option.model_construct(allow=test)], BEST)


def _foresight(
    spec: StrategySpec, tasks: Mapping[str, TaskSpec], rules: RuleCompiler
) -> ForesightRule:
    it = spec.foresight
    return ForesightRule(
        rules.add(spec, _amounts(it.caution, it.expects, it.site_worth, it.inertia), BEST),
        replies_of({name: spec.goals[name] for name in it.goals}, tasks),
    )


def compile_doctrine(
    spec: StrategySpec, tasks: Mapping[str, TaskSpec], rules: RuleCompiler
) -> Doctrine:
    first = rules.programs
    used, unopened = {}, [goal.task for goal in spec.goals.values()]
    while unopened:
        if (name := unopened.pop()) not in used:
            used[name] = _task(tasks[name], rules)
            unopened += tasks[name].subtasks
    goals = {
        name: GoalRule(
            it,
            rules.add(spec, [it, *_amounts(it.needs, it.wants, it.most)], it),
            _formula(it.of if it.at == "peaks" else None, rules),
        )
        for name, it in spec.goals.items()
    }
    crewed = {goal.crew for goal in spec.goals.values()}
    budgets = {
        name: [
            *(it.aims.get(key, 1) for key in MANAGERS),
            *(it.spending.get(key, 1) for key in SPENDINGS),
        ]
        for name, it in spec.temperaments.items()
    }
    return Doctrine(
        spec,
        goals,
        used,
        {
            name: _with_test(rules, it, it, it.keeps)
            for name, it in spec.crews.items()
            if name in crewed
        },
        rules.add(spec, _amounts(spec.refuge), BEST),
        rules.add(spec, spec.temperaments.values(), WEIGHTED),
        {name: rules.add(spec, _amounts(*it), BEST) for name, it in budgets.items()},
        {name: rules.add(it, [it], BEST) for name, it in spec.postures.items()},
        {name: _with_test(rules, it, it, it.accepts) for name, it in spec.deals.items()},
        _foresight(spec, tasks, rules) if spec.foresight.search else None,
        _readings(rules, first),
    )


def compile_economy(spec: EconomySpec, rules: RuleCompiler) -> Economy:
    first = rules.programs
    return Economy(
        spec,
        rules.add(spec, spec.recruits.values(), BEST),
        rules.add(spec, spec.buildings.values(), spec),
        {name: rules.add(spec, [it.where], it.where) for name, it in spec.buildings.items()},
        rules.add(spec, spec.research.values(), spec),
        rules.add(spec, spec.policies.values(), spec),
        _readings(rules, first),
    )
