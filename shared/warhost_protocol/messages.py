"""What a client may send, and the codes with which the server closes a socket."""

import unicodedata
from enum import IntEnum
from typing import Annotated, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

LARGEST_MESSAGE = 4096
MESSAGES_PER_S = 100  # sustained; twice as many may come at once
JOIN_WITHIN_S = 10
STALLED_AFTER_S = 30
# Marks that would make the sentence around a name read backwards.
TEXT_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Close(IntEnum):
    LEFT = 1000
    TRY_LATER = 1013
    NO_JOIN = 4000
    REPLACED = 4001
    TOO_FAST = 4002
    NOT_ALLOWED = 4003
    TOO_SLOW = 4004
    MOVED = 4005


ERROR_CODES = frozenset(
    """
    bad_message not_joined already_joined unknown_resume no_class
    dead unreachable no_target bad_target safe_area no_ability not_ready no_energy
    no_giver too_far no_quest already_taken too_many_quests no_reputation
    no_player not_invited party_full bad_party too_chatty off_map
    full overloaded no_join replaced too_fast too_slow moved unavailable portal_closed
    token_required bad_token token_expired bad_protocol
    """.split()  # noqa: SIM905
)


class BadMessageError(ValueError):
    def __init__(self, problem: str, seq: int | None) -> None:
        super().__init__(problem)
        self.seq = seq


def _printable(name: str) -> str:
    kinds = {unicodedata.category(each) for each in name}
    reorders = any(unicodedata.bidirectional(each) in TEXT_REORDERING for each in name)
    if reorders or kinds & {"Cc", "Zl", "Zp"} or not any(kind[0] in "LNPS" for kind in kinds):
        raise ValueError("must be one line of visible text")
    return " ".join(name.split())


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Name = Annotated[str, Field(max_length=32), AfterValidator(_printable)]
Speech = Annotated[str, Field(max_length=280), AfterValidator(_printable)]
Label = Annotated[str, Field(max_length=100)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Id = Annotated[int, Field(ge=0, lt=2**53), BeforeValidator(_whole)]
Seq = Annotated[int, Field(ge=1, lt=2**32), BeforeValidator(_whole)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, frozen=True)


class Join(_Message):
    type: Literal["join"] = "join"
    name: Name | None = None
    format: Literal["json", "binary"] = "json"
    protocol: Id | None = None
    token: str | None = Field(None, repr=False)
    resume: str | None = Field(None, repr=False)
    catalogue: Label | None = None  # the `digest` of one that the client has
    player_class: Label | None = Field(None, alias="class")
    party: Label | None = None  # those who give the same one are sent to the same shard
    scenery: bool = False  # whether that message should follow each catalogue
    enter: bool = True  # or else it only wants to see what the world is like
    news: bool = True
    news_after: Id | None = None
    history: Label | None = None  # that `news_after` is from

    @model_validator(mode="after")
    def _says_who(self) -> Self:
        if self.name is None and self.token is None and self.resume is None:
            raise ValueError("a join needs a `name`, a `token` or a `resume`")
        if self.resume is not None and not self.enter:
            raise ValueError("a join with a `resume` must enter")
        return self


class _Input(_Message):
    seq: Seq | None = None


class Move(_Input):
    type: Literal["move"] = "move"
    x: Coordinate | None = None
    y: Coordinate | None = None
    dx: Coordinate | None = None
    dy: Coordinate | None = None

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if not (self.x is None) == (self.y is None) != (self.dx is None) == (self.dy is None):
            raise ValueError("give `x` and `y` for a point, or `dx` and `dy` for a direction")
        return self


class Stop(_Input):
    type: Literal["stop"] = "stop"


class Use(_Input):
    type: Literal["use"] = "use"
    target: Id | None = None  # oneself
    ability: Label | None = None


class Talk(_Input):
    type: Literal["talk"] = "talk"
    giver: Label


class Quest(_Input):
    type: Literal["quest"] = "quest"
    do: Literal["accept", "abandon"]
    id: Id


class Party(_Input):
    type: Literal["party"] = "party"
    do: Literal["invite", "join", "leave"]
    player: Id | None = None

    @model_validator(mode="after")
    def _says_with_whom(self) -> Self:
        if (self.player is None) != (self.do == "leave"):
            raise ValueError("`invite` and `join` need a `player`, and `leave` takes none")
        return self


class Say(_Input):
    type: Literal["say"] = "say"
    text: Speech
    to: Literal["near", "party"] = "near"


class Ping(_Input):
    type: Literal["ping"] = "ping"
    x: Coordinate
    y: Coordinate
    label: Name | None = None


class Leave(_Input):
    type: Literal["leave"] = "leave"


Action = Move | Stop | Use | Talk | Quest | Party  # those that the simulation obeys
Input = Action | Say | Ping | Leave
Message = Join | Input

_TYPES = ", ".join(it.model_fields["type"].default for it in get_args(Message))
_messages: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def first_problem(error: ValidationError) -> str:
    """In words that never repeat a value, which could be a token."""
    first = error.errors()[0]
    if first["type"].startswith("union_tag"):
        return f"type: must be one of {_TYPES}"
    where, problem = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{where[:80]}: {problem}" if where else problem


def _seq_in(text: str | bytes) -> int | None:
    try:
        return _Input.model_validate_json(text, extra="ignore").seq
    except ValidationError:
        return None


def parse(text: str | bytes) -> Message:
    try:
        message: Message = _messages.validator.validate_json(text)
    except ValidationError as error:
        raise BadMessageError(first_problem(error), _seq_in(text)) from None
    return message
