"""Quest givers and their voices, as a world file writes them."""

from dataclasses import dataclass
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


@dataclass(frozen=True, kw_only=True)
class PhraseCheck(AfterValidator):
    words: tuple[str, ...]


def _phrase_of(sample: Words) -> PhraseCheck:
    """An edit checks every phrase again, and nearly all are as they were."""
    checked = lru_cache(4096)(partial(check_phrase, sample=sample))
    return PhraseCheck(lambda text: checked(text), words=tuple(sample))


BarkPhrase = Annotated[str, _phrase_of(BARK_WORDS)]
Bulletin = Annotated[str, _phrase_of({**BARK_WORDS, "where": ""})]
TalePhrase = Annotated[str, _phrase_of(TALE_WORDS)]
DatedPhrase = Annotated[str, _phrase_of({"news": "", "minutes": 0, "number": ""})]
DemandPhrase = Annotated[str, _phrase_of({"faction": "", "where": "", "site": "", "giver": ""})]
NotEmpty = Field(min_length=1)
Kinds = Annotated[Several[Literal[TOLD_KINDS]], NotEmpty]  # type: ignore[valid-type]


class StorySpec(Option):
    on: Kinds
    """The kinds of tale that it can tell."""
    phrases: Annotated[Several[TalePhrase], NotEmpty]
    """Its wordings."""
    travels: bool = False
    """It is passed on to other shards."""


class VoiceSpec(RuleSet, Choice):
    """How givers word the news, and what NPCs bark."""

    FACTS = TaleView.FACTS

    pause: Seconds
    """How long a giver keeps quiet after telling something."""
    repeat_after: Seconds
    """The wait before one story is told again of the same faction and place."""
    near: Metres
    """A road or river within this is named as a second landmark."""
    bearings: Annotated[list[Label], Field(min_length=len(COMPASS), max_length=len(COMPASS))]
    """The compass words, clockwise from north."""
    numbers: Annotated[list[Label], Field(max_length=1000)]
    """The numbers spelt out, from zero."""
    middle: Label
    """The name of the map's centre, for a world with no landmarks."""
    where: Annotated[str, _phrase_of(WHERE_WORDS)]
    """Makes the word `where`."""
    them: Annotated[str, _phrase_of(COUNT_WORDS)]
    """Makes the word `them`."""
    band: Annotated[str, _phrase_of(COUNT_WORDS)]
    """Makes the word `band`, for a host, or for a squad with no `called`."""
    npc: Annotated[str, _phrase_of({"archetype": ""})]
    """Makes the words `who` and `target` of a hook's news, when they are no player."""
    old_after: Seconds
    """The age at which news is told as old."""
    old: Annotated[Several[DatedPhrase], NotEmpty]
    """Wordings to go around old news."""
    afar: Annotated[str, _phrase_of({"news": "", "shard": ""})]
    """The wording to go around a story from another shard."""
    stories: Annotated[dict[Label, StorySpec], Field(max_length=MOST_OPTIONS)] = Field({})
    """The options, weighed against each untold tale."""
    demands: dict[Annotated[str, names_a("goal")], Annotated[Several[DemandPhrase], NotEmpty]] = (
        Field({})
    )
    """Wordings of a faction's open goals. A player who talks hears the three weightiest."""
    barks: dict[Label, Annotated[Several[BarkPhrase], NotEmpty]] = Field({})
    """Wordings for each occasion."""
    bark_pause: Seconds
    """The least time between two barks of one NPC."""
    bark_gap: Seconds
    """The least time between two barks in one square of 12 m."""


class HearingSpec(Spec):
    within: Metres
    """From how far off."""
    after: Seconds
    """The least time that word takes."""
    speed: Annotated[float, Field(ge=0.01, le=1e6)]
    """How fast it travels on top of that, in m/s."""


class GiverSpec(Spec):
    """An NPC who tells players what their side has seen, and offers quests."""

    voice: Annotated[str, names_a("voice")]
    """How they word it."""
    archetype: ArchetypeName
    """Their body."""
    faction: FactionName
    """Their side. They hear only what it and its allies saw."""
    at: PlaceName
    """Where they stand."""
    respawn: Seconds
    """How long they stay dead, telling and giving nothing."""
    hears: HearingSpec
    """How word reaches them."""
    earshot: Metres
    """How near a player must be to talk, or to accept a quest."""
    quests: Annotated[Several[Annotated[str, names_a("quest")]], Field(max_length=MOST_OPTIONS)]
    """Those that they offer. A list of your own replaces the standard one."""


class CalledSpec(Spec):
    """An archetype's, a faction's or a spawn's share of this tier."""

    called: Label | None = None
    """What givers call it: a plural such as `deer`, but for a spawn a singular: `a caravan`."""
