"""Fills in each entry from the one it `extends`, and from its section's `defaults`."""

from typing import Any

from warhost.content.document import Blank, Fields, Items, entries, merged
from warhost.content.mistakes import Mistakes
from warhost.content.schema import MOST_ENTRIES, NAMED, OTHERS
from warhost.core.errors import unknown_name

LONGEST_LINEAGE = 50


def fill_in(document: Fields, mistakes: Mistakes) -> None:
    """Leaves every section present and of the right shape, though its entries may not be."""
    for key in document.keys() - {*NAMED, *OTHERS}:
        mistakes.add(document.origins[key], unknown_name("section", key, [*NAMED, *OTHERS]))
    defaults = section(document, "defaults", Fields, mistakes)
    for key in defaults.keys() - {*NAMED, "spawns"}:
        mistakes.add(defaults.origins[key], unknown_name("section", key, [*NAMED, "spawns"]))
    for name, (kind, _) in NAMED.items():
        written = section(document, name, Fields, mistakes)
        if len(written) > MOST_ENTRIES:
            mistakes.add(document.origins[name], f"{name} may have {MOST_ENTRIES} entries at most")
            mistakes.raise_any()
        base = section(defaults, name, Fields, mistakes)
        document[name] = filled = Fields(written.origin)
        for key, entry, origin in entries(written):
            if entry is not None:
                filled.put(key, _extended(key, written, base, kind, mistakes), origin)
    spawns, base = (
        section(document, "spawns", Items, mistakes),
        section(defaults, "spawns", Fields, mistakes),
    )
    spawns[:] = [merged(base, spawn) for spawn in spawns]


def section(document: Fields, name: str, shape: type[Fields | Items], mistakes: Mistakes) -> Any:
    """A section, which is put in as an empty one if it is missing or misshapen."""
    value, origin = document.get(name), document.origins.get(name, document.origin)
    if type(value) is not shape:
        if value is not None and not isinstance(value, Blank):
            expected = (
                "a list, each entry starting with -" if shape is Items else "names with values"
            )
            mistakes.add(origin, f"{name}: expected {expected}")
        document.put(name, shape(origin), origin)
    return document[name]


def _extended(name: str, written: Fields, base: Fields, kind: str, mistakes: Mistakes) -> Any:
    lineage = [name]
    while isinstance(entry := written[lineage[-1]], Fields) and entry.get("extends"):
        parent, origin = str(entry["extends"]), entry.origins["extends"]
        if not isinstance(written.get(parent), Fields):
            others = {key for key, it in written.items() if it is not None} - {lineage[-1]}
            mistakes.add(origin, f"extends: {unknown_name(kind, parent, others)}")
        elif parent == lineage[-1]:
            mistakes.add(
                origin, f"{parent!r} extends itself. To change the standard one, drop `extends`"
            )
        elif parent in lineage:
            loop = ", ".join(sorted(lineage[lineage.index(parent) :]))
            mistakes.add(origin, f"these extend each other in a circle: {loop}")
        elif len(lineage) >= LONGEST_LINEAGE:
            mistakes.add(origin, f"`extends` may chain {LONGEST_LINEAGE} deep at most")
        else:
            lineage.append(parent)
            continue
        break
    filled = base
    for ancestor in reversed(lineage):
        filled = merged(filled, written[ancestor])
    if isinstance(filled, Fields):
        filled.pop("extends", None)
    return filled
