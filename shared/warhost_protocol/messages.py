"""What a client may send, and the codes with which the server closes a socket."""

import unicodedata
from enum import IntEnum
from typing import Annotated, Literal, Self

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
    TRY_LATER = 1013
    NO_JOIN = 4000
    REPLACED = 4001
    TOO_FAST = 4002


class BadMessageError(ValueError):
    pass


def _printable(name: str) -> str:
    kinds = {unicodedata.category(each) for each in name}
    reorders = any(unicodedata.bidirectional(each) in TEXT_REORDERING for each in name)
    if reorders or kinds & {"Cc", "Zl", "Zp"} or not any(kind[0] in "LNPS" for kind in kinds):
        raise ValueError("must be one line of visible text")
    return " ".join(name.split())


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Name = Annotated[str, Field(max_length=32), AfterValidator(_printable)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Id = Annotated[int, Field(ge=0, lt=2**53), BeforeValidator(_whole)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, frozen=True)


class Join(_Message):
    type: Literal["join"] = "join"
    name: Name | None = None
    format: Literal["json", "binary"] = "json"
    resume: str | None = None
    player_class: Annotated[str, Field(max_length=100)] | None = Field(None, alias="class")
    news: bool = True
    news_after: Id | None = None
    history: Annotated[str, Field(max_length=100)] | None = None  # that `news_after` is from

    @model_validator(mode="after")
    def _says_who(self) -> Self:
        if self.name is None and self.resume is None:
            raise ValueError("a join needs a name, or a resume token")
        return self


class Move(_Message):
    type: Literal["move"] = "move"
    x: Coordinate
    y: Coordinate


class Stop(_Message):
    type: Literal["stop"] = "stop"


class Use(_Message):
    type: Literal["use"] = "use"
    target: Id | None = None  # oneself
    ability: Annotated[str, Field(max_length=100)] | None = None


class Talk(_Message):
    type: Literal["talk"] = "talk"
    giver: Annotated[str, Field(max_length=100)]


class Quest(_Message):
    type: Literal["quest"] = "quest"
    do: Literal["accept", "abandon"]
    id: Id


class Party(_Message):
    type: Literal["party"] = "party"
    do: Literal["invite", "join", "leave"]
    player: Id | None = None

    @model_validator(mode="after")
    def _says_with_whom(self) -> Self:
        if (self.player is None) != (self.do == "leave"):
            raise ValueError("`invite` and `join` need a `player`, and `leave` takes none")
        return self


Action = Move | Stop | Use | Talk | Quest | Party
Message = Join | Action

_messages: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse(text: str | bytes) -> Message:
    try:
        return _messages.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"].startswith("union_tag"):
            where, problem = "type", "must be join, move, stop, use, talk, quest or party"
        raise BadMessageError(f"{where}: {problem}"[:200] if where else problem) from None
