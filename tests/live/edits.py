"""Greenvale, as a designer might edit it."""

import shutil
from copy import deepcopy
from functools import cache

from ruamel.yaml import YAML

from tests.games import Game, greenvale
from warhost.content.compiled import load_content
from warhost.content.reading import BUNDLED
from warhost.storage.snapshots import Snapshot

yaml = YAML(typ="safe", pure=True)
yaml.representer.sort_base_mapping_type_on_output = False
_read = cache(yaml.load)


def edited(folder, change):
    """`change` is given each file's document, by its stem, and may add `over` and `under`."""
    shutil.copytree(BUNDLED / "greenvale", folder, dirs_exist_ok=True)
    files = {path.stem: deepcopy(_read(path)) for path in (BUNDLED / "greenvale").glob("*.yaml")}
    files |= {"under": {}, "over": {}}
    files["world"]["include"].insert(0, "under.yaml")
    change(files)
    files["over"] |= {"include": "inner.yaml"}
    for stem, name in {"world": "inner", "over": "world"}.items():
        yaml.dump(files.pop(stem), folder / f"{name}.yaml")
    for stem, document in files.items():
        yaml.dump(document, folder / f"{stem}.yaml")
    return load_content(folder)


def switch(game, content):
    """The game, gone on under other content."""
    twin = Game.__new__(Game)
    twin.take(Snapshot.of(game.simulation).opened(content))
    return twin


@cache
def _at_war(seconds):
    game = Game(greenvale(), seed=23)
    game.join()
    game.run(seconds)
    return game


def at_war(seconds=240):
    return switch(_at_war(seconds), greenvale())
