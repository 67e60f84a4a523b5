"""What a crowd is to do, from options or a file."""

import pkgutil
import runpy
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from warhost_client.bots import KINDS, Bot, Haunt
from warhost_protocol.durations import typed_seconds

MOST_USERS = 50_000
LARGEST_FILE = 64 * 1024
HOTSPOT_M = 10


class CrowdError(Exception):
    """The user's to fix."""


def _mix(value: object) -> object:
    """Lets `wander=3,fight` stand for a mapping."""
    if not isinstance(value, str):
        return value
    pairs = (it.partition("=") for it in value.split(","))
    return {kind.strip(): weight or 1 for kind, _, weight in pairs}


def _seconds(value: object) -> object:
    return typed_seconds(value) if isinstance(value, str) else value


def _spot(value: object) -> object:
    numbers = value.split(",") if isinstance(value, str) else value
    if not (isinstance(numbers, list | tuple) and len(numbers) in (2, 3)):
        raise ValueError("give X,Y or X,Y,RADIUS")
    return (*numbers, HOTSPOT_M)[:3]


Seconds = Annotated[float, Field(ge=0, le=86400), BeforeValidator(_seconds)]
Share = Annotated[float, Field(ge=0, le=1)]
Metres = Annotated[float, Field(ge=0, le=10_000)]
Mix = Annotated[
    dict[str, Annotated[float, Field(gt=0)]], Field(min_length=1), BeforeValidator(_mix)
]


class Plan(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    users: Annotated[int, Field(ge=1, le=MOST_USERS)] = 100
    spawn_rate: Annotated[float, Field(gt=0)] = 50
    run_time: Annotated[Seconds, Field(ge=1)] = 30
    warm_up: Seconds = 0
    bots: Mix = {"wander": 1, "fight": 1, "quest": 1}
    input_rate: Annotated[float, Field(gt=0, le=20)] = 2
    spread: bool = False
    hotspot: Annotated[tuple[Metres, Metres, Metres], BeforeValidator(_spot)] | None = None
    churn: Annotated[Seconds, Field(ge=1)] | None = None
    storm_every: Annotated[Seconds, Field(ge=1)] | None = None
    slow_readers: Annotated[float, Field(ge=0, le=0.9)] = 0
    count_only: Share = 0
    processes: Annotated[int, Field(ge=1, le=256)] = 1
    seed: int = 1
    thresholds: Annotated[list[str], Field(max_length=100)] = []

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.warm_up + 1 > self.run_time:
            raise ValueError("the run time includes the warm-up, and must be a second longer")
        if self.spread and self.hotspot:
            raise ValueError("choose a spread or a hotspot, not both")
        is_blind = not (
            self.spread or self.hotspot or any(kind_of(it).needs_view for it in self.bots)
        )
        if self.count_only and not is_blind:
            raise ValueError("count_only needs `bots: wander`, with no spread or hotspot")
        for kind in self.bots:
            kind_of(kind)
        return self

    @property
    def haunt(self) -> Haunt:
        return Haunt(self.spread, self.hotspot)

    def crews(self) -> list[tuple[str, range]]:
        """Each one's kind and users, in order of arrival and in the proportions asked for."""
        crews, users, made = [], 0, dict.fromkeys(self.bots, 0)
        while users < self.users:
            kind = min(made, key=lambda it: made[it] / self.bots[it])
            size = min(kind_of(kind).crew_size, self.users - users)
            crews.append((kind, range(users, users + size)))
            users, made[kind] = users + size, made[kind] + size
        return crews


@cache
def kind_of(name: str) -> type[Bot]:
    if name in KINDS:
        return KINDS[name]
    source, _, wanted = name.rpartition(":")
    if not source:
        raise ValueError(f"unknown bot {name!r}; choose from {', '.join(KINDS)}, or FILE.py:Class")
    try:
        is_file = source.endswith(".py")
        kind = runpy.run_path(source).get(wanted) if is_file else pkgutil.resolve_name(name)
    except (OSError, ImportError, AttributeError, SyntaxError) as error:
        raise ValueError(f"cannot load the bot {name}: {error}") from None
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise ValueError(f"{name} is not a subclass of warhost_client.bots.Bot")
    return kind


def make_plan(file: Path | None, options: Mapping[str, Any]) -> Plan:
    """Any option that was given overrides the file."""
    written = {str(key).replace("-", "_"): it for key, it in (_read(file) if file else {}).items()}
    try:
        return Plan.model_validate(written | {k: it for k, it in options.items() if it is not None})
    except ValidationError as error:
        problems = (
            ": ".join([*map(str, it["loc"][:1]), it["msg"].removeprefix("Value error, ")])
            for it in error.errors()
        )
        raise CrowdError("\n".join(problems)) from None


def _read(file: Path) -> dict[Any, Any]:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise CrowdError(f"{file} is over {LARGEST_FILE // 1024} KiB")
        written = YAML(typ="safe", pure=True).load(file.read_bytes())
    except OSError as error:
        raise CrowdError(f"cannot read {file}: {error.strerror}") from None
    except (YAMLError, RecursionError, ValueError, TypeError) as error:
        raise CrowdError(f"{file} is not YAML: {error}") from None
    if not isinstance(written, dict):
        raise CrowdError(f"{file} must hold names with values, such as `users: 100`")
    return written
