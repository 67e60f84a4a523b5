"""What is placed in the map editor: objects with an `archetype` or a `portal` property."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from warhost.content.document import Fields
from warhost.content.mistakes import Origin
from warhost.terrain.mapfile import MapObject, Property
from warhost.terrain.schema import PortalSpec

PASSED_ON = ("faction", "respawn", "spread", "tactics", "called", "garrison")
NUMBERS, FLAGS = ("count", "respawn", "spread"), ("squad", "garrison")
TRUTHS = {"true": True, "false": False}


class Marker(NamedTuple):
    place: str
    thing: MapObject
    spawn: Fields


def place_name(thing: MapObject) -> str:
    """A name that finds this very object, whose own may be missing or shared."""
    return f"{thing.name or 'object'} #{thing.id}"


def read_markers(objects: Sequence[MapObject], origin: Origin) -> Iterator[Marker]:
    """Each as the entry of `spawns` that it stands for, written at `origin`."""
    for thing in objects:
        given = {
            key.casefold(): _plain(key.casefold(), value)
            for key, value in thing.properties.items()
            if value != ""
        }
        if "archetype" not in given:
            continue
        entry: dict[str, Any] = {key: given[key] for key in PASSED_ON if key in given}
        entry["at"] = place_name(thing)
        patrol = given.get("patrol") or (entry["at"] if thing.shape == "line" else None)
        if given.get("squad", bool(patrol or "tactics" in given or given.get("garrison"))):
            entry["squad"] = {str(given["archetype"]): given.get("count", 1)}
            if patrol:
                entry["patrol"] = _referred_to(patrol, objects)
        else:
            entry |= {"units": {str(given["archetype"]): 1}, "count": given.get("count", 1)}
        spawn = Fields(origin)
        for key, value in entry.items():
            spawn.put(key, value, origin)
        yield Marker(entry["at"], thing, spawn)


def read_portals(objects: Sequence[MapObject]) -> Iterator[tuple[str, PortalSpec]]:
    for thing in objects:
        given = {key.casefold(): it for key, it in thing.properties.items() if it != ""}
        if "portal" in given:
            at = str(given["arrive"]).strip() if "arrive" in given else None
            shard = str(given["portal"]).strip()
            yield place_name(thing), PortalSpec.model_construct(shard=shard, at=at)


def _plain(key: str, value: Property) -> Property:
    """Tiled's default type for a property is text, whatever is typed into it."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    try:
        return (
            float(text)
            if key in NUMBERS
            else TRUTHS.get(text.casefold(), text)
            if key in FLAGS
            else text
        )
    except ValueError:
        return text


def _referred_to(patrol: Property, objects: Sequence[MapObject]) -> str:
    """A property of Tiled's `object` type holds the other object's id."""
    by_id = (
        place_name(thing) for thing in objects if not isinstance(patrol, str) and thing.id == patrol
    )
    return next(by_id, str(patrol))
