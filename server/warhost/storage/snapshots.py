"""A simulation's whole state as a file: a zip of named columns, with no pickle in it."""

import json
import tempfile
import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.core.state import columns
from warhost.simulation import Simulation

FORMAT = 1
HEADER = "header"


def save_snapshot(simulation: Simulation, path: Path) -> None:
    """The file is replaced whole or not at all."""
    state, defined = simulation.state(), simulation.content.definition
    arrays = {name: value for name, value in state.items() if isinstance(value, np.ndarray)}
    header = {
        "format": FORMAT,
        "world": defined.header.id,
        "fingerprint": defined.fingerprint,
        "seed": simulation.world.seed,
        "digest": simulation.digest(),
        # Columns hold positions in these lists.
        "names": {kind: defined.names.of(kind) for kind in defined.names.known}
        | {"intent": simulation.content.intents},
        "values": {name: value for name, value in state.items() if name not in arrays},
    }
    named = dict(column for name, array in arrays.items() for column in columns(name, array))
    named[HEADER] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft.npz")
            np.savez_compressed(draft, allow_pickle=False, **named)
            draft.replace(path)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def load_snapshot(content: Content, path: Path) -> Simulation:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as saved:
            header = json.loads(saved[HEADER].tobytes())
            _check_belongs(header, content, path)
            simulation = Simulation(content, header["seed"])
            state = simulation.state()
            for name, value in state.items():
                if isinstance(value, np.ndarray):
                    for label, column in columns(name, value):
                        column[...] = saved[label]
        simulation.resume(state | header["values"])
        intact = simulation.digest() == header["digest"]
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror or error}") from None
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        intact = False
    if not intact:
        raise UserError(f"{path} is damaged, or is not a saved world")
    return simulation


def _check_belongs(header: dict[str, object], content: Content, path: Path) -> None:
    defined = content.definition
    if header["format"] != FORMAT:
        raise UserError(f"{path} is in format {header['format']}; this release reads {FORMAT}")
    if header["world"] != defined.header.id:
        raise UserError(
            f"{path} was saved from the world {header['world']!r}, not {defined.header.id!r}"
        )
    if header["fingerprint"] != defined.fingerprint:
        raise UserError(
            f"the world's files, map or --set values have changed since {path} was saved"
        )
