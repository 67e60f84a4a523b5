"""Decide which layers, tiles and objects of a Tiled map block movement."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from warhost.core.errors import unknown_name
from warhost.terrain.formats.tiled_model import Layer, TiledMap
from warhost.terrain.mapfile import Collision, MapError, MapObject, Property

# Names are compared as lower-case words: `isSolid`, `is_solid` and `Is Solid` are the same.
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
COLLIDING = r"collisions?|collides?|colliders?|collidables?|collideable|colliding"
BLOCKING = (
    rf"{COLLIDING}|blocks?|blocked|blocking|blockers?|solids?|obstacle"
    r"|impassable|unwalkable|no[nt]? ?(walk|walkable|passable)"
)
BLOCKING_FLAG = re.compile(rf"(is |has |ge )?({BLOCKING})( movement)?")
WALKING_FLAG = re.compile(r"(is |can )?(walk|walkable|passable)")
CONTENTS = r"layers?|tiles?|objects?|areas?|zones?|cells?|terrain|map|mask"
COLLISION_LAYER = re.compile(
    rf".*({COLLIDING}).*|(?!blocks?\b|obstacle)({BLOCKING})( ({CONTENTS}))?"
)
NEGATED = re.compile(r"\b(no|non|not|without) ?colli|colli\w+ (free|off)\b|collisionless")
# Often mere scenery, so these count only in a map that marks nothing more plainly.
WALL = re.compile(rf"(walls?|obstacles?|blocks?|barriers?)( ({CONTENTS}))?")
FALSE_WORDS = ("false", "no", "none", "off", "0")
# Shapes often cover a sliver of a tile, so they block its whole cell only when a world asks.
TILE_SHAPES = "tile shapes"


@dataclass
class Blockers:
    layers: set[int] = field(default_factory=set)  # indexes of tile layers whose every tile blocks
    gids: set[int] = field(default_factory=set)  # tiles that block on any layer
    areas: list[MapObject] = field(default_factory=list)
    reasons: dict[str, None] = field(default_factory=dict)  # an ordered set

    def note(self, reason: str) -> None:
        self.reasons[reason] = None

    def add_layers(self, tiled: TiledMap, chosen: Callable[[Layer], object]) -> None:
        for index, layer in enumerate(tiled.tile_layers):
            if chosen(layer):
                self.layers.add(index)
                self.note(f"tile layer {layer.name!r}")

    def add_property(self, tiled: TiledMap, name: str) -> None:
        for gid, tile in tiled.tiles.items():
            if name in tile.properties and _blocks(name, tile.properties[name]):
                self.gids.add(gid)
                self.note(f"tile property {name!r}")

    def add_objects(self, objects: Iterable[MapObject], reason: str) -> None:
        if areas := [each for each in objects if each.shape == "area"]:
            self.areas += areas
            self.note(reason)


def find_blockers(tiled: TiledMap, rule: Collision | None) -> Blockers:
    if rule:
        return _named(tiled, rule)
    marked = _marked(tiled)
    return marked if marked.reasons else _walls(tiled)


def blocked_by_layer(
    tiled: TiledMap, gids: NDArray[np.uint32], blockers: Blockers
) -> NDArray[np.bool_]:
    """The cells that a collision layer blocks."""
    blocked: NDArray[np.bool_] = gids != 0
    for owned, tileset in tiled.tilesets:
        # The Mana games paint from a tileset named `collision` whose first tile means "walkable".
        # A map painted with that tile alone must mean it to block.
        if tileset.name.lower() == "collision":
            first = gids == owned.start
            if first.any() and ((gids > owned.start) & (gids < owned.stop)).any():
                blocked &= ~first
                blockers.note(f"the first tile of tileset {tileset.name!r} is walkable")
            break
    return blocked


def _named(tiled: TiledMap, rule: Collision) -> Blockers:
    blockers = Blockers()
    if rule.layer is not None:
        _require("tile layer", rule.layer, _layer_names(tiled.tile_layers))
        blockers.add_layers(tiled, lambda layer: rule.layer in layer.names)
    if rule.property is not None:
        _require("tile property", rule.property, _tile_properties(tiled))
        blockers.add_property(tiled, rule.property)
    if (name := rule.objects) is not None:
        kinds = {each.kind for layer in tiled.object_layers for each in layer.objects}
        if shaped := {gid for gid, tile in tiled.tiles.items() if tile.has_shapes}:
            kinds.add(TILE_SHAPES)
        _require("object class or layer", name, kinds | _layer_names(tiled.object_layers))
        if name == TILE_SHAPES:
            blockers.gids |= shaped
            blockers.note(TILE_SHAPES)
        for layer in tiled.object_layers:
            if name in layer.names:
                blockers.add_objects(layer.objects, f"object layer {layer.name!r}")
            else:
                of_kind = (each for each in layer.objects if each.kind == name)
                blockers.add_objects(of_kind, f"object class {name!r}")
    return blockers


def _marked(tiled: TiledMap) -> Blockers:
    blockers = Blockers()
    blockers.add_layers(tiled, _is_collision_layer)
    for name in sorted(filter(_is_flag, _tile_properties(tiled))):
        blockers.add_property(tiled, name)
    for gid, tile in tiled.tiles.items():
        if _is_blocking_class(tile.kind):
            blockers.gids.add(gid)
            blockers.note(f"tile class {tile.kind!r}")
    for layer in tiled.object_layers:
        for each in layer.objects:
            if _is_blocking_class(each.kind) and _verdict(each.properties) is not False:
                blockers.add_objects([each], f"object class {each.kind!r}")
            elif _verdict(each.properties):
                blockers.add_objects([each], "object properties")
        # Where classes say what blocks, the layer's other objects are something else.
        if _is_collision_layer(layer) and not any(
            _is_blocking_class(each.kind) for each in layer.objects
        ):
            solid = (each for each in layer.objects if _verdict(each.properties) is None)
            blockers.add_objects(solid, f"object layer {layer.name!r}")
    return blockers


def _walls(tiled: TiledMap) -> Blockers:
    def is_walls(layer: Layer) -> bool:
        return _verdict(layer.properties) is None and any(map(_is_wall, layer.names))

    blockers = Blockers()
    blockers.add_layers(tiled, is_walls)
    for layer in tiled.object_layers:
        walls = (each for each in layer.objects if is_walls(layer) or _is_wall(each.kind))
        blockers.add_objects(walls, f"walls on object layer {layer.name!r}")
    return blockers


def _require(kind: str, name: str, known: set[str]) -> None:
    if name not in (known := known - {""}):
        raise MapError(f"collision rule: {unknown_name(kind, name, known)}")


def _layer_names(layers: Iterable[Layer]) -> set[str]:
    return {name for layer in layers for name in layer.names}


def _tile_properties(tiled: TiledMap) -> set[str]:
    return {name for tile in tiled.tiles.values() for name in tile.properties}


def _words(name: str) -> str:
    return " ".join(WORD.findall(name[:200])).lower()


def _is_wall(name: str) -> bool:
    return bool(WALL.fullmatch(_words(name)))


def _is_blocking_class(name: str) -> bool:
    return bool(BLOCKING_FLAG.fullmatch(_words(name)))


def _is_flag(name: str) -> bool:
    return _is_blocking_class(name) or bool(WALKING_FLAG.fullmatch(_words(name)))


def _blocks(name: str, value: Property) -> bool:
    # Old maps have only text properties, and some set a flag by leaving it empty.
    is_set = value.strip().lower() not in FALSE_WORDS if isinstance(value, str) else bool(value)
    return is_set != bool(WALKING_FLAG.fullmatch(_words(name)))


def _verdict(properties: Mapping[str, Property]) -> bool | None:
    """Whether these properties say "blocks", or None where they do not say."""
    verdicts = [_blocks(name, value) for name, value in properties.items() if _is_flag(name)]
    return any(verdicts) if verdicts else None


def _is_collision_layer(layer: Layer) -> bool:
    if (verdict := _verdict(layer.properties)) is not None:
        return verdict
    names = [_words(name) for name in (*layer.names, layer.kind)]
    return any(map(COLLISION_LAYER.fullmatch, names)) and not any(map(NEGATED.search, names))
