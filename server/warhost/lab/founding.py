"""Writes a small living world around a map."""

import json
import os
import shutil
from pathlib import Path
from string import Template

from warhost.content.definition import id_from
from warhost.content.reading import BUNDLED, WORLD_FILE
from warhost.core.errors import UserError
from warhost.lab.siting import choose_sites
from warhost.terrain.formats import read_map
from warhost.terrain.ground import build_terrain, mainland
from warhost.terrain.zones import build_zones

TEMPLATE = BUNDLED / "starter" / "world.yaml.template"
STARTER_MAP = BUNDLED / "starter" / "map.txt"
SMALLEST_LAND = 100  # connected cells


def found_world(folder: Path, map_file: Path | None) -> str:
    """Returns how the map's blocked cells were recognised. Never overwrites anything."""
    for name in (WORLD_FILE,) if map_file else (WORLD_FILE, STARTER_MAP.name):
        if (folder / name).exists():
            raise UserError(f"{folder / name} already exists; choose another folder")
    source = read_map(map_file or STARTER_MAP)
    terrain = build_terrain(source, {})
    if mainland(terrain.island).sum() < SMALLEST_LAND:
        raise UserError(
            f"{map_file} has too little open ground: a world needs {SMALLEST_LAND} connected cells"
        )
    sites = choose_sites(terrain, build_zones(terrain))
    name = folder.resolve().name[:100] or "World"
    # The designer's map stays where it is, with its tilesets, so that their edits count.
    map_path = (
        Path(os.path.relpath(map_file.resolve(), folder.resolve()))
        if map_file
        else Path(STARTER_MAP.name)
    )
    values = {"id": id_from(name), "name": name, "map": map_path.as_posix(), **sites._asdict()}
    as_yaml = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if map_file is None:
            shutil.copyfile(STARTER_MAP, folder / STARTER_MAP.name)
        (folder / WORLD_FILE).write_text(
            Template(TEMPLATE.read_text("utf-8")).substitute(as_yaml), "utf-8"
        )
    except OSError as error:
        raise UserError(f"cannot write to {folder}: {error.strerror}") from None
    return source.collision
