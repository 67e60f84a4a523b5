"""All that a faction intends, owns and remembers, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from warhost.strategy.sieges.lanes import Siege

NO_SITE = NO_OWNER = -1

Goods = dict[str, float]  # by resource


class Spot(NamedTuple):
    """Where a goal leads. Its focus is where the enemy that it is about stands."""

    x: float
    y: float
    focus_x: float
    focus_y: float
    site: int = NO_SITE


def spot_at(x: float, y: float, site: int = NO_SITE) -> Spot:
    return Spot(x, y, x, y, site)


@dataclass
class Goal:
    id: int
    name: str
    spot: Spot
    opened_tick: int
    weight: float
    needs: float  # power, as is the next
    wants: float
    note: str = "being planned"
    attempts: int = 0  # that failed
    last_setback: str | None = None
    forced_until: int = 0  # the tick until which an admin has it kept, whatever it weighs
    due_tick: int = 0  # for its commander's next turn
    # Written by the force pool.
    squads: list[int] = field(default_factory=list)
    can_muster: bool = False
    recruits: list[str] = field(default_factory=list)  # that could be raised, and would serve
    # Written by its commander.
    plan: list[str] = field(default_factory=list)  # the primitive tasks still to do
    other_plans: list[list[str]] = field(default_factory=list)  # for a war planner to choose from
    step_tick: int | None = None  # when the first of them began
    most_heads: int = 0  # in this attempt
    bound_for: tuple[float, float] | None = None
    ordered: list[int] = field(default_factory=list)
    ordered_tick: int = 0
    siege: Siege | None = None

    def follow(self, plan: list[str]) -> None:
        """From the start of its first step."""
        self.plan, self.ordered = plan, []
        self.step_tick = self.bound_for = self.siege = None


class Setback(NamedTuple):
    """A goal that failed; or, with no goal, a squad that was beaten."""

    goal: str | None
    x: float
    y: float
    tick: int


@dataclass
class Work:
    """Something to spend on: wished for at first, and under way once it has been paid for."""

    kind: str  # recruits, buildings or research
    name: str
    site: int
    cost: Goods
    takes_ticks: int
    weight: float
    urgent: bool = False
    refits: int | None = None  # a squad
    plot: tuple[float, float] | None = None
    done_tick: int = 0


@dataclass
class Treasury:
    stock: Goods
    spent: dict[str, float] = field(default_factory=dict)  # lately, by kind of work
    wishes: list[Work] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)
    buildings: list[tuple[int, int]] = field(default_factory=list)  # each one's row and site
    known: list[str] = field(default_factory=list)
    policy: str | None = None
    policy_tick: int = 0

    @property
    def raising(self) -> list[str]:
        """The new squads that have been paid for."""
        return [it.name for it in self.works if it.kind == "recruits" and it.refits is None]


@dataclass(frozen=True)
class Forecast:
    """What a faction's foresight last chose, and how it expects that to end."""

    tick: int
    futures: int  # that it played out
    plies: int | None
    chose: list[str]
    reply: str | None
    takes: list[str]  # sites, as is the next
    loses: list[str]
    own_losses: float  # a share, as is the next
    enemy_losses: float


@dataclass
class Ledger:
    treasury: Treasury
    owners: list[int]  # of the sites, as last seen
    lost_ticks: list[int | None]  # by site
    grudges: list[float]  # by faction
    met_ticks: list[int | None]  # by faction: when it last spilt their blood, or they its
    player_grudges: dict[int, float] = field(default_factory=dict)  # by id
    goals: list[Goal] = field(default_factory=list)
    opened: int = 0
    crews: dict[str, list[int]] = field(default_factory=dict)  # whom each allows, alive or not
    setbacks: list[Setback] = field(default_factory=list)
    temperament: str | None = None
    temperament_tick: int = 0
    reign: int = 0
    aims: dict[str, float] = field(default_factory=dict)  # by manager
    priorities: dict[str, float] = field(default_factory=dict)  # by kind of work
    refuges: dict[int, float] = field(default_factory=dict)  # by camp: its weight as one
    gains: float = 0  # this and the next fade
    losses: float = 0
    postures: dict[int, str] = field(default_factory=dict)  # by faction
    offered_ticks: dict[str, int] = field(default_factory=dict)  # by deal and faction
    forecast: Forecast | None = None


@dataclass(frozen=True)
class Treaty:
    deal: str
    sides: tuple[int, int]
    until_tick: int
