"""Quest givers and their voices, as a world file writes them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from warhost.core.schema import Label, Metres, Seconds, Several, Spec, names_a
from warhost.rules.schema import MOST_OPTIONS, Choice, Option, RuleSet
from warhost.story.bearings import COMPASS_POINTS
from warhost.story.facts import Fact
from warhost.story.phrases import Words, check_phrase
from warhost.world.schema import ArchetypeName, FactionName, PlaceName

WHERE_WORDS: Words = {
    "landmark": "",
    "bearing": "",
    "distance": 0,
    "inside": False,
    "line": "",
    "on_line": False,
}
BAND_WORDS: Words = {"faction": "", "size": 0}
STORY_WORDS: Words = {
    **BAND_WORDS,
    "band": "",
    "enemy": "",
    "where": "",
    "destination": "",
    "giver": "",
}
BARK_WORDS: Words = {"who": "", "faction": "", "target": "", "enemy": ""}


def _phrase_of(sample: Words) -> AfterValidator:
    return AfterValidator(lambda text: check_phrase(text, sample))


BarkPhrase = Annotated[str, _phrase_of(BARK_WORDS)]
Bulletin = Annotated[str, _phrase_of({**BARK_WORDS, "where": ""})]


class StorySpec(Option):
    on: Literal["set_out", "arrived", "engaged", "disengaged", "routed", "wiped_out"]
    phrases: Annotated[Several[Annotated[str, _phrase_of(STORY_WORDS)]], Field(min_length=1)]


class VoiceSpec(RuleSet, Choice):
    FACTS = Fact

    pause: Seconds
    repeat_after: Seconds
    near: Metres
    bearings: Annotated[list[Label], Field(min_length=COMPASS_POINTS, max_length=COMPASS_POINTS)]
    middle: Label
    where: Annotated[str, _phrase_of(WHERE_WORDS)]
    band: Annotated[str, _phrase_of(BAND_WORDS)]
    stories: Annotated[dict[Label, StorySpec], Field(max_length=MOST_OPTIONS)] = Field({})
    barks: dict[Label, Annotated[Several[BarkPhrase], Field(min_length=1)]] = Field({})
    bark_pause: Seconds
    bark_gap: Seconds


class GiverSpec(Spec):
    voice: Annotated[str, names_a("voice")]
    archetype: ArchetypeName
    faction: FactionName
    at: PlaceName
    respawn: Seconds


class CalledSpec(Spec):
    """A faction's or a spawn's share of this tier."""

    called: Label | None = None
