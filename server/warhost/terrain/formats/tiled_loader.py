"""Build the model of a Tiled map from its document and the files that it refers to."""

import os
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from warhost.core.errors import unknown_name
from warhost.terrain.formats.reading import check_size, errors_in
from warhost.terrain.formats.shapes import shifted
from warhost.terrain.formats.tiled_fields import Fields, read_document
from warhost.terrain.formats.tiled_model import (
    GID_MASK,
    Chunk,
    Layer,
    Projection,
    Tile,
    TiledMap,
    Tileset,
)
from warhost.terrain.formats.tiled_objects import SHAPE_KEYS, object_shape
from warhost.terrain.mapfile import MapError, MapObject

SQUARE_ORIENTATIONS = ("orthogonal", "isometric")
REFUSED_ORIENTATIONS = ("staggered", "hexagonal")


def load_tiled(path: Path) -> TiledMap:
    document = read_document(path, "map")
    if "tilewidth" not in document:
        raise MapError("not a Tiled map: 'tilewidth' is missing")
    size = None
    if not document.flag("infinite"):
        size = document.integer("width"), document.integer("height")
        check_size(*size)
    loader = _Loader(path, document, size)
    loader.add_layers(document, Layer())
    return TiledMap(
        size=size,
        tilesets=loader.tilesets,
        tiles={
            gids[tile_id]: tile
            for gids, tileset in loader.tilesets
            for tile_id, tile in tileset.tiles.items()
            if tile_id < len(gids)
        },
        tile_layers=tuple(loader.tile_layers),
        object_layers=tuple(loader.object_layers),
        files=(path, *loader.tileset_files, *loader.template_files),
    )


class _Loader:
    def __init__(self, path: Path, document: Fields, size: tuple[int, int] | None) -> None:
        self.path = path
        self.size = size
        self.projection = _projection(document)
        self.tileset_files: dict[Path, Tileset] = {}
        self.template_files: dict[Path, tuple[Fields, Tileset | None]] = {}
        self.tile_layers: list[Layer] = []
        self.object_layers: list[Layer] = []
        entries = {e.integer("firstgid", least=1): e for e in document.children("tilesets")}
        self.tilesets = tuple(
            (range(first, min(end, GID_MASK + 1)), self._tileset(entries[first], path))
            for first, end in pairwise([*sorted(entries), GID_MASK + 1])
        )

    def add_layers(self, group: Fields, parent: Layer) -> None:
        for fields in group.children("layers"):
            name = fields.text("name")
            if fields.text("type") == "group":
                self.add_layers(fields, self._layer(fields, parent))
                continue
            with errors_in(f"layer {name!r}"):
                layer = self._layer(fields, parent)
                if fields.text("type") == "tilelayer":
                    self.tile_layers.append(replace(layer, chunks=self._chunks(fields, layer)))
                elif fields.text("type") == "objectgroup":
                    objects = (self._object(each, layer) for each in fields.children("objects"))
                    self.object_layers.append(replace(layer, objects=tuple(objects)))

    def _layer(self, fields: Fields, parent: Layer) -> Layer:
        pixels = fields.number("offsetx", 0), fields.number("offsety", 0)
        x, y = self.projection.from_screen(pixels)
        return Layer(
            names=(*parent.names, fields.text("name")),
            kind=fields.text("class") or parent.kind,
            properties={**parent.properties, **fields.properties()},
            offset=(parent.offset[0] + x, parent.offset[1] + y),
        )

    def _chunks(self, fields: Fields, layer: Layer) -> tuple[Chunk, ...]:
        parts = fields.children("chunks")
        # An unpainted layer of an infinite map has neither chunks nor data.
        if not parts and (self.size or str(fields.raw.get("data") or "").strip()):
            parts = [fields]
        chunks = []
        for part in parts:
            width, height = part.integer("width"), part.integer("height")
            check_size(width, height)
            x = part.integer("x", 0) + round(layer.offset[0])
            y = part.integer("y", 0) + round(layer.offset[1])
            encoding, compression = fields.text("encoding"), fields.text("compression")
            chunks.append(Chunk(x, y, width, height, part.raw.get("data"), encoding, compression))
        return tuple(chunks)

    def _object(self, own: Fields, layer: Layer) -> MapObject:
        with errors_in(f"object {own.text('name') or own.text('id', '?')}"):
            template, tileset = self._template(own)
            inherited = dict(template.raw)
            if any(key in own for key in SHAPE_KEYS):
                inherited = {k: v for k, v in inherited.items() if k not in SHAPE_KEYS}
            if gid := own.integer("gid", 0) & GID_MASK:
                tileset = next((each for gids, each in self.tilesets if gid in gids), None)
            fields = Fields(inherited | dict(own.raw))
            shape, points = object_shape(fields, tileset, self.projection)
            return MapObject(
                name=fields.text("name"),
                kind=own.kind() or template.kind(),
                layer=layer.name,
                shape=shape,
                points=shifted(points, layer.offset),
                properties=template.properties() | own.properties(),
                id=own.integer("id", 0),
            )

    def _template(self, user: Fields) -> tuple[Fields, Tileset | None]:
        if not (source := user.text("template")):
            return Fields({}), None
        path = _beside(self.path, source)
        if path not in self.template_files:
            with errors_in(f"template {path}"):
                document = read_document(path, "template")
                has_tile = "tileset" in document
                tileset = self._tileset(document.child("tileset"), path) if has_tile else None
                self.template_files[path] = document.child("object"), tileset
        return self.template_files[path]

    def _tileset(self, entry: Fields, holder: Path) -> Tileset:
        if not (source := entry.text("source")):
            with errors_in(f"tileset {entry.text('name')!r}"):
                return _tileset_of(entry)
        path = _beside(holder, source)
        if path not in self.tileset_files:
            with errors_in(f"tileset {path}"):
                self.tileset_files[path] = _tileset_of(read_document(path, "tileset"))
        return self.tileset_files[path]


def _beside(holder: Path, source: str) -> Path:
    # Like Tiled, resolve `..` by name: the folder that it climbs out of may be a link.
    return Path(os.path.normpath(holder.parent / source.replace("\\", "/")))


def _projection(document: Fields) -> Projection:
    orientation = document.text("orientation", "orthogonal")
    if orientation in REFUSED_ORIENTATIONS:
        raise MapError(f"{orientation} maps have no square grid; use orthogonal or isometric")
    if orientation not in SQUARE_ORIENTATIONS:
        raise MapError(unknown_name("orientation", orientation, SQUARE_ORIENTATIONS))
    return Projection(
        tile_width=document.integer("tilewidth", least=1),
        tile_height=document.integer("tileheight", least=1),
        isometric=orientation == "isometric",
    )


def _tileset_of(fields: Fields) -> Tileset:
    if isinstance(fields.raw.get("tiles"), dict) or "tileproperties" in fields:
        # JSON before Tiled 1.2 keeps properties apart, by tile id.
        by_id = fields.child("tileproperties").raw
        entries = [Fields({"id": tile_id, "properties": by_id[tile_id]}) for tile_id in by_id]
    else:
        entries = fields.children("tiles")
    name = fields.text("name")
    tiles = {}
    for entry in entries:
        tile_id = entry.integer("id", least=0)
        label = f"tile {tile_id} of tileset {name!r}"
        has_shapes = bool(entry.child("objectgroup").children("objects"))
        tiles[tile_id] = Tile(label, entry.kind(), entry.properties(), has_shapes)
    return Tileset(
        name=name,
        tile_size=(fields.number("tilewidth", 0), fields.number("tileheight", 0)),
        alignment=fields.text("objectalignment"),
        tiles=tiles,
    )
