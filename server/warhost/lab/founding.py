"""Writes a small living world around a map."""

import json
import os
import shutil
import textwrap
from itertools import count
from pathlib import Path
from string import Template

from warhost.content.definition import id_from
from warhost.content.document import Fields
from warhost.content.markers import read_markers
from warhost.content.mistakes import Mistakes, Origin
from warhost.content.reading import BUNDLED, STANDARD_LIBRARY, WORLD_FILE, read_world
from warhost.core.errors import UserError
from warhost.lab.editor_schema import SCHEMA_FILE, world_schema
from warhost.lab.naming import name_landmarks
from warhost.lab.siting import choose_sites, lay_road
from warhost.terrain.formats import read_map
from warhost.terrain.ground import GroundSpec, build_terrain, mainland
from warhost.terrain.mapfile import MapFile
from warhost.terrain.regions import analyse
from warhost.terrain.zones import build_zones

TEMPLATE = BUNDLED / "starter" / "world.yaml.template"
STARTER_MAP = BUNDLED / "starter" / "map.txt"
IN_TEMPLATE = {"faction": ("townsfolk", "orcs"), "archetype": ("orc_warrior", "orc_shaman")}
SITE_NAMES = ("Town", "Market", "Crossroads", "Orc Camp", "Trade Road")
SMALLEST_LAND = 100  # connected cells


def found_world(folder: Path, map_file: Path | None) -> str:
    """Returns how the map's blocked cells were recognised. Never overwrites anything."""
    for name in (WORLD_FILE,) if map_file else (WORLD_FILE, STARTER_MAP.name):
        if (folder / name).exists():
            raise UserError(f"{folder / name} already exists; choose another folder")
    source = read_map(map_file or STARTER_MAP)
    standard = read_world(STANDARD_LIBRARY, Mistakes())
    grounds = {name: GroundSpec.model_construct(**it) for name, it in standard["grounds"].items()}
    terrain = build_terrain(source, grounds)
    if mainland(terrain.island).sum() < SMALLEST_LAND:
        raise UserError(
            f"{map_file} has too little open ground: a world needs {SMALLEST_LAND} connected cells"
        )
    analysis = analyse(source.blocked)
    sites = choose_sites(terrain, build_zones(terrain), analysis)
    name = folder.resolve().name[:100] or "World"
    # The designer's map stays where it is, with its tilesets, so that their edits count.
    map_path = (
        Path(os.path.relpath(map_file.resolve(), folder.resolve()))
        if map_file
        else Path(STARTER_MAP.name)
    )
    values = {"id": id_from(name), "name": name, "map": map_path.as_posix(), **sites._asdict()}
    parts = {key: _flow(value) for key, value in values.items()}
    points = ", ".join(f"[{x},{y}]" for x, y in lay_road(terrain, sites))
    parts["road"] = textwrap.fill(f"[{points}]", 94, subsequent_indent=" " * 7)
    parts["features"] = "".join(
        f"  {feature}: {{at: {_flow(spot)}, called: the {feature}}}\n"
        for feature, spot in name_landmarks(source, analysis, sites.crossroads, sites).items()
    )
    drawn = {thing.name for thing in source.objects}
    for site in SITE_NAMES:  # what the designer has drawn keeps its name
        parts[site.replace(" ", "_")] = next(
            it for n in count() if (it := "New " * n + site) not in drawn
        )
    parts["map_factions"] = _stand_ins(source, standard, "faction", "{hostile_to: players}")
    parts["map_archetypes"] = _stand_ins(source, standard, "archetype", "{extends: soldier}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / SCHEMA_FILE).exists():
            (folder / SCHEMA_FILE).write_text(json.dumps(world_schema()))
        if map_file is None:
            shutil.copyfile(STARTER_MAP, folder / STARTER_MAP.name)
        (folder / WORLD_FILE).write_text(
            Template(TEMPLATE.read_text("utf-8")).substitute(parts), "utf-8"
        )
    except OSError as error:
        raise UserError(f"cannot write to {folder}: {error.strerror}") from None
    return source.collision


def _flow(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # JSON is YAML, and quotes what needs it


def _stand_ins(source: MapFile, standard: Fields, kind: str, entry: str) -> str:
    """Entries for the factions or archetypes that the map's objects spawn and nothing defines."""
    spawns = [it.spawn for it in read_markers(source.objects, Origin(TEMPLATE, 1))]
    if kind == "faction":
        wanted = [str(spawn["faction"]) for spawn in spawns if "faction" in spawn]
    else:
        wanted = [name for spawn in spawns for name in spawn.get("squad") or spawn["units"]]
    missing = [
        name
        for name in dict.fromkeys(wanted)
        if name not in (*standard[f"{kind}s"], *IN_TEMPLATE[kind])
    ]
    return "".join(f"  {_flow(name)}: {entry}\n" for name in missing)
