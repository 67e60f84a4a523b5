"""reference.md: every section and key of a world file."""

from collections.abc import Iterator

from docs.facts_page import link_to
from docs.markdown import anchor, table
from warhost.content.schema import NAMED, PLAIN
from warhost.core.schema import ShownSpec, Spec
from warhost.lab.keys import (
    EXTENDS,
    SECTIONS,
    Key,
    keys_by_section,
    keys_of,
    meaning_of,
    standard_library,
)
from warhost.rules.facts import Facts
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.story.schema import TALE_WORDS, CalledSpec

INTRODUCTION = """\
# World reference

Every section and key of a [world file](worlds.md). `python -m docs.make_reference` writes this page
from the source, and `warhost schema` gives an editor the same help.

- A default is the standard library's, and a world's own `defaults` can change it. A **needed** key
  has none, but may come by `extends`. A dotted one is needed only if its parent is given.
- Distances are metres. A duration is `500ms`, `10s`, `2m`, `1h 30m` or a number of seconds, up to a
  year. No number is beyond ±10⁹.
- A label is text of up to 100 characters. A type such as "archetype" or "place" is the name of one.
  A list of one name or phrase may be written as just that."""
COMMON = "Common keys"
COMMON_SPECS = RuleSet, Option, Choice, CalledSpec, ShownSpec
# The sections in the order of the page, each under the page that explains it.
TOPICS = {
    "maps.md": ["map", "grounds"],
    "worlds.md": ["landmarks", "factions", "archetypes", "spawns", "players"],
    "combat.md": ["physics", "abilities", "effects"],
    "brains.md": ["brains", "personalities"],
    "hooks.md": ["hooks"],
    "squads.md": ["tactics"],
    "odds.md": ["networks"],
    "influence.md": ["influence"],
    "strategy.md": ["sites", "strategies", "tasks"],
    "sieges.md": ["walls"],
    "economy.md": ["economies"],
    "wildlife.md": ["habitats"],
    "news.md": ["givers", "voices"],
    "quests.md": ["quests"],
    "testing.md": ["scenario"],
}
COLUMNS = "Key | Type | Default | Meaning"
MOST_DOTTED = 5  # keys of a mapping that stays in its parent's table
LONGEST_DEFAULT = 80

Scope = type[Facts] | None


class Tables:
    """Writes each declaration once. Wherever else it is inherited, it is a link."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._written_under: dict[type[Spec], str] = {}

    def add(self, path: str, keys: list[Key], scope: Scope, about: str = "") -> None:
        own = [it for it in keys if it.is_standard or it.declarer not in self._written_under]
        shared: dict[str, list[str]] = {}
        for key in keys:
            heading = self._written_under.setdefault(key.declarer, path)
            if key not in own:
                shared.setdefault(heading, []).append(f"`{key.name}`")
        also = [f"[{', '.join(names)}](#{anchor(it)})" for it, names in shared.items()]
        self.parts += [f"{'###' if '.' in path else '##'} {path}", *filter(None, [about])]
        if own:
            rows = [row for key in own for row in _rows(key, path, scope)]
            self.parts.append(table(COLUMNS, rows))
        if also:
            facts = f" Expressions read [these facts]({link_to(scope)})." if scope else ""
            self.parts.append(f"{'Also' if own else 'Its keys are'} {', '.join(also)}.{facts}")
        for key in filter(_has_a_table, own):
            self.add(_heading(path, key), key.inner, getattr(key.type.spec, "FACTS", scope))


def _heading(path: str, key: Key) -> str:
    return f"{'option' if path == COMMON else path}.{key.name}"


def _is_only_an_option(key: Key) -> bool:
    return bool(key.inner) and all(it.declarer in (Option, Choice) for it in key.inner)


def _has_a_table(key: Key) -> bool:
    if not key.inner or _is_only_an_option(key):
        return False
    is_large = len(key.inner) > MOST_DOTTED or any(it.inner for it in key.inner)
    return key.type.is_collection or is_large


def _rows(key: Key, path: str, scope: Scope, parent: str = "") -> Iterator[list[str]]:
    words, meaning = key.type.words, key.meaning
    if _has_a_table(key):
        words = words.replace("mapping", f"[mapping](#{anchor(_heading(path, key))})")
    elif _is_only_an_option(key):
        words = f"[option](#{anchor(COMMON)})"
    elif facts := key.type.facts or scope:
        words = words.replace("expression", f"[expression]({link_to(facts)})")
    if key.type.phrase_words == tuple(TALE_WORDS):
        words = words.replace("phrase", "[phrase](news.md#voices)")
    elif key.type.phrase_words:
        meaning += f" Words: {', '.join(f'`{it}`' for it in key.type.phrase_words)}."
    yield [f"`{parent}{key.name}`", words, _default(key), meaning]
    if not _has_a_table(key) and not _is_only_an_option(key):
        for each in key.inner:
            yield from _rows(each, path, scope, f"{parent}{key.name}.")


def _default(key: Key) -> str:
    if len(key.default) > LONGEST_DEFAULT:
        return "[The library's](../server/warhost/worlds/standard/library.yaml)"
    return "**needed**" if key.is_required else key.default and f"`{key.default}`"


def page() -> str:
    keys, library, tables = keys_by_section(), standard_library(), Tables()
    topics = {name: topic for topic, names in TOPICS.items() for name in names}
    assert topics.keys() == SECTIONS.keys()
    top = [(f"`{name}`", meaning) for name, meaning in PLAIN.items()]
    top += [(f"[`{name}`](#{name})", meaning_of(SECTIONS[name])) for name in topics]
    common = [key for spec in COMMON_SPECS for key in keys_of(spec, {})]
    tables.add(COMMON, common, None, f"`extends`, in any named entry of a section: {EXTENDS}")
    for name, topic in topics.items():
        shape = (
            "Named entries" if name in NAMED else "A list" if name == "spawns" else "One mapping"
        )
        about = f"{shape}, explained in [{topic}]({topic})."
        if name in NAMED and name in library:
            about += f" Standard: {', '.join(f'`{it}`' for it in library[name])}."
        tables.add(name, keys[name], getattr(SECTIONS[name], "FACTS", None), about)
    return "\n\n".join([INTRODUCTION, table("At the top | Is", top), *tables.parts]) + "\n"
