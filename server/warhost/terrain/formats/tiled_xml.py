"""Tiled's XML, rewritten in the shape of its JSON so that one loader serves both."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from warhost.terrain.mapfile import MapError

LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
LIST_KEYS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def parse_xml(content: bytes) -> dict[str, Any]:
    """A map, tileset or template as Tiled's JSON has it, except that numbers stay text."""
    root = _parse(content)
    if root.tag == "template":
        return {child.tag: _convert(child) for child in root} | {"type": root.tag}
    return _convert(root) | {"type": root.tag}


def _parse(content: bytes) -> Element:
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise MapError(f"broken or truncated XML: {error}") from None
    return builder.close()


def _refuse_declarations(name: str, system: str | None, public: str | None, inline: int) -> None:
    # Old versions of Tiled wrote a bare DOCTYPE, which is harmless: it is never fetched.
    if inline:
        raise MapError("XML entity declarations are refused, since they can expand without limit")


def _convert(element: Element) -> dict[str, Any]:
    node: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[dict[str, Any]]] = {}
    for child in element:
        if child.tag == "properties":
            node["properties"] = [_property(entry) for entry in child]
        elif child.tag == "data":
            node |= child.attrib | _layer_data(child)
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            node[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif child.tag in ("ellipse", "point"):
            node[child.tag] = True
        elif element.tag == "tile" and child.tag == "objectgroup":
            node[child.tag] = _convert(child)
        elif child.tag in LAYER_TYPES:
            layer = _convert(child) | {"type": LAYER_TYPES[child.tag]}
            lists.setdefault("layers", []).append(layer)
        elif child.tag in LIST_KEYS:
            lists.setdefault(LIST_KEYS[child.tag], []).append(_convert(child))
    return node | lists


def _property(element: Element) -> dict[str, Any]:
    value: object = element.get("value", element.text or "")
    if element.get("type") == "class":
        value = [_property(member) for member in element.iterfind("properties/property")]
    return element.attrib | {"value": value}


def _layer_data(data: Element) -> dict[str, Any]:
    def payload(holder: Element) -> str:
        if data.get("encoding"):
            return holder.text or ""
        return ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))

    if chunks := data.findall("chunk"):
        return {"chunks": [chunk.attrib | {"data": payload(chunk)} for chunk in chunks]}
    return {"data": payload(data)}
