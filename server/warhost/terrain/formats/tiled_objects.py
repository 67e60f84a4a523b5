"""The geometry of Tiled objects, from pixels to cells."""

from warhost.terrain.formats.shapes import ellipse, rectangle, rotated, shifted
from warhost.terrain.formats.tiled_fields import Fields
from warhost.terrain.formats.tiled_model import Projection, Tileset
from warhost.terrain.mapfile import Point, Shape

SHAPE_KEYS = ("point", "ellipse", "polygon", "polyline")
ORIGIN: tuple[Point, ...] = ((0.0, 0.0),)

# Where a tile object's position lies, as fractions of its width and height.
ANCHORS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


def object_shape(
    fields: Fields, tileset: Tileset | None, projection: Projection
) -> tuple[Shape, tuple[Point, ...]]:
    """An object's shape and its points in cells. `tileset` is given for a tile object."""
    if tileset is None:
        pixels = _outline(fields)
    elif projection.isometric:
        pixels = ORIGIN  # the picture stands upright; only its foot is on the ground
    else:
        pixels = _tile_outline(fields, tileset)
    points = [projection.from_object(point) for point in pixels]
    if degrees := fields.number("rotation", 0):
        # Tiled turns what is on the screen, where cells need not be square.
        points = [projection.from_screen(rotated(projection.to_screen(p), degrees)) for p in points]
    position = projection.from_object((fields.number("x", 0), fields.number("y", 0)))
    if len(points) == 1:
        return "point", shifted(points, position)
    is_line = len(points) == 2 or "polyline" in fields
    return "line" if is_line else "area", shifted(points, position)


def _outline(fields: Fields) -> tuple[Point, ...]:
    if vertices := fields.children("polygon") or fields.children("polyline"):
        return tuple((vertex.number("x"), vertex.number("y")) for vertex in vertices)
    width, height = fields.number("width", 0), fields.number("height", 0)
    if fields.flag("point") or not (width or height):
        return ORIGIN
    if not (width and height):
        return (*ORIGIN, (width, height))
    return ellipse(width, height) if fields.flag("ellipse") else rectangle(0, 0, width, height)


def _tile_outline(fields: Fields, tileset: Tileset) -> tuple[Point, ...]:
    width = fields.number("width", 0) or tileset.tile_size[0]
    height = fields.number("height", 0) or tileset.tile_size[1]
    across, down = ANCHORS.get(tileset.alignment, ANCHORS["bottomleft"])
    return rectangle(-across * width, -down * height, width, height)
