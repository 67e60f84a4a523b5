"""Writes a network as a world file."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from warhost.core.errors import UserError
from warhost.core.files import draft_of

MARK = "# Written by `warhost train`, which replaces it. Make your own changes in another file.\n"
WIDEST_LINE = 200


def is_trained(file: bytes) -> bool:
    return file.decode("utf-8-sig", "replace").startswith(MARK.rstrip())


def check_is_ours(path: Path) -> None:
    try:
        if not path.exists() and not path.is_symlink():
            return
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                if file.readline(len(MARK)) == MARK:
                    return
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    raise UserError(
        f"`warhost train` did not write {path}, and leaves it alone. Give another --out"
    )


def write_network(path: Path, name: str, network: dict[str, Any]) -> None:
    """All at once, since a live shard may be watching the file."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = None, WIDEST_LINE
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump({"networks": {name: network}}, text)
    check_is_ours(path)
    with draft_of(path) as draft:
        draft.write_text(MARK + text.getvalue(), "utf-8")
