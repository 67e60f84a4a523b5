"""Quest givers and their voices, as a world file writes them."""

from functools import lru_cache, partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from warhost.core.schema import Label, Metres, Seconds, Several, Spec, names_a
from warhost.rules.schema import MOST_OPTIONS, Choice, Option, RuleSet
from warhost.story.bearings import COMPASS
from warhost.story.facts import TaleView
from warhost.story.phrases import Listed, Words, check_phrase
from warhost.story.tales import Kind
from warhost.world.schema import ArchetypeName, FactionName, PlaceName

PLACE_WORDS: Words = {"landmark": "", "bearing": "", "distance": 0, "inside": False}
WHERE_WORDS: Words = {
    **PLACE_WORDS,
    **{f"second_{name}": sample for name, sample in PLACE_WORDS.items()},
    "second_is_long": False,
}
COUNT_WORDS: Words = {"faction": "", "size": 0, "number": ""}
TALE_WORDS: Words = {
    **COUNT_WORDS,
    **dict.fromkeys(("them", "band", "enemy", "where", "destination", "giver"), ""),
    **dict.fromkeys(("site", "prey", "deal", "deed", "times_number"), ""),
    "times": 0,
    "heroes": Listed(),
}
BARK_WORDS: Words = {"who": "", "faction": "", "target": "", "enemy": ""}
TOLD_KINDS = tuple(it.value for it in Kind if it != Kind.ANNOUNCED)


def _phrase_of(sample: Words) -> AfterValidator:
    """An edit checks every phrase again, and nearly all are as they were."""
    checked = lru_cache(4096)(partial(check_phrase, sample=sample))
    return AfterValidator(lambda text: checked(text))


BarkPhrase = Annotated[str, _phrase_of(BARK_WORDS)]
Bulletin = Annotated[str, _phrase_of({**BARK_WORDS, "where": ""})]
TalePhrase = Annotated[str, _phrase_of(TALE_WORDS)]
DatedPhrase = Annotated[str, _phrase_of({"news": "", "minutes": 0, "number": ""})]
DemandPhrase = Annotated[str, _phrase_of({"faction": "", "where": "", "site": "", "giver": ""})]
NotEmpty = Field(min_length=1)
Kinds = Annotated[Several[Literal[TOLD_KINDS]], NotEmpty]  # type: ignore[valid-type]


class StorySpec(Option):
    on: Kinds
    phrases: Annotated[Several[TalePhrase], NotEmpty]
    travels: bool = False  # to other shards


class VoiceSpec(RuleSet, Choice):
    FACTS = TaleView.FACTS

    pause: Seconds
    repeat_after: Seconds
    near: Metres
    bearings: Annotated[list[Label], Field(min_length=len(COMPASS), max_length=len(COMPASS))]
    numbers: Annotated[list[Label], Field(max_length=1000)]
    middle: Label
    where: Annotated[str, _phrase_of(WHERE_WORDS)]
    them: Annotated[str, _phrase_of(COUNT_WORDS)]
    band: Annotated[str, _phrase_of(COUNT_WORDS)]
    old_after: Seconds
    old: Annotated[Several[DatedPhrase], NotEmpty]
    afar: Annotated[str, _phrase_of({"news": "", "shard": ""})]
    stories: Annotated[dict[Label, StorySpec], Field(max_length=MOST_OPTIONS)] = Field({})
    demands: dict[Annotated[str, names_a("goal")], Annotated[Several[DemandPhrase], NotEmpty]] = (
        Field({})
    )
    barks: dict[Label, Annotated[Several[BarkPhrase], NotEmpty]] = Field({})
    bark_pause: Seconds
    bark_gap: Seconds


class HearingSpec(Spec):
    within: Metres
    after: Seconds
    speed: Annotated[float, Field(ge=0.01, le=1e6)]


class GiverSpec(Spec):
    voice: Annotated[str, names_a("voice")]
    archetype: ArchetypeName
    faction: FactionName
    at: PlaceName
    respawn: Seconds
    hears: HearingSpec
    earshot: Metres
    quests: Annotated[Several[Annotated[str, names_a("quest")]], Field(max_length=MOST_OPTIONS)]


class CalledSpec(Spec):
    """An archetype's, a faction's or a spawn's share of this tier."""

    called: Label | None = None
