"""A simulation's whole state as a file: a zip of named columns, with no pickle in it.

Its header has the plain values, and a legend of the names that numbers in the columns stand for.
"""

import io
import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from zstandard import ZstdCompressor, ZstdDecompressor, ZstdError

from warhost.content.compiled import Content
from warhost.core.carrying import Legend
from warhost.core.errors import UserError
from warhost.core.files import draft_of
from warhost.core.state import State, columns, digest
from warhost.simulation import Simulation, successor
from warhost.storage.store import DamagedError

FORMAT = 1
HEADER = "header.json"


@dataclass(frozen=True)
class Snapshot:
    world: str
    seed: int
    legend: Legend
    state: State

    @classmethod
    def of(cls, simulation: Simulation) -> "Snapshot":
        """Its arrays are the live ones."""
        world = simulation.content.definition.header.id
        return cls(world, simulation.world.seed, simulation.legend, simulation.state())

    def copied_into(self, buffers: dict[str, NDArray[Any]]) -> "Snapshot":
        """Buffers that have been used before take a fifth of the time."""
        state = dict(self.state)
        for name, live in state.items():
            if isinstance(live, np.ndarray):
                buffer = buffers.get(name)
                if buffer is None or (buffer.shape, buffer.dtype) != (live.shape, live.dtype):
                    buffer = buffers[name] = np.empty(live.shape, live.dtype)
                np.copyto(buffer.view(f"V{live.itemsize}"), live.view(f"V{live.itemsize}"))
                state[name] = buffer
        return replace(self, state=state)

    def opened(self, content: Content, seed: int | None = None) -> Simulation:
        """Under its own content or any other of the same world."""
        return successor(content, self.seed if seed is None else seed, self.state, self.legend)

    def packed(self) -> bytes:
        arrays = {name: it for name, it in self.state.items() if isinstance(it, np.ndarray)}
        header = {
            "format": FORMAT,
            "world": self.world,
            "seed": self.seed,
            "digest": digest(self.state),
            "legend": self.legend,
            "arrays": {name: [it.shape, it.dtype.names] for name, it in arrays.items()},
            "values": {name: it for name, it in self.state.items() if name not in arrays},
        }
        with io.BytesIO() as file:
            with ZipFile(file, "w") as archive:
                archive.writestr(HEADER, json.dumps(header), ZIP_DEFLATED, 1)
                for label, column in (it for each in arrays.items() for it in columns(*each)):
                    _write_column(archive, label, column)
            return file.getvalue()


def _write_column(archive: ZipFile, label: str, column: NDArray[Any]) -> None:
    whole = column.copy()  # which, unlike `tobytes`, lets other threads run
    member = archive.open(f"{label}.npy.zst", "w", force_zip64=True)
    with ZstdCompressor(level=1).stream_writer(member) as stream:
        npy.write_array_header_1_0(stream, npy.header_data_from_array_1_0(whole))
        stream.write(whole.reshape(-1).view(np.uint8).data)


def unpacked(data: bytes, label: object) -> Snapshot:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            header = json.loads(archive.read(HEADER))
            if header["format"] != FORMAT:
                raise UserError(
                    f"{label} is in format {header['format']}; this release reads {FORMAT}"
                )
            arrays = {name: _array(archive, name, *it) for name, it in header["arrays"].items()}
        snapshot = Snapshot(
            header["world"], header["seed"], header["legend"], arrays | header["values"]
        )
        if digest(snapshot.state) == header["digest"]:
            return snapshot
    except (
        BadZipFile,
        zlib.error,
        ZstdError,
        EOFError,
        KeyError,
        ValueError,
        TypeError,
        RuntimeError,
        OSError,
    ):
        pass
    raise DamagedError(f"{label} is damaged, or is not a saved world")


def _array(archive: ZipFile, name: str, shape: list[int], fields: list[str] | None) -> NDArray[Any]:
    def read(label: str) -> NDArray[Any]:
        stream = ZstdDecompressor().stream_reader(archive.read(f"{label}.npy.zst"))
        return npy.read_array(io.BytesIO(stream.readall()), allow_pickle=False)

    if fields is None:
        return read(name)
    saved = {field: read(f"{name}.{field}") for field in fields}
    array = np.zeros(shape, [(key, it.dtype, it.shape[len(shape) :]) for key, it in saved.items()])
    for field, column in saved.items():
        array[field] = column
    return array


def save_snapshot(simulation: Simulation, path: Path) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(Snapshot.of(simulation).packed())


def load_snapshot(content: Content, path: Path) -> Simulation:
    try:
        snapshot, world = unpacked(path.read_bytes(), path), content.definition.header.id
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror or error}") from None
    if snapshot.world != world:
        raise UserError(f"{path} was saved from the world {snapshot.world!r}, not {world!r}")
    return snapshot.opened(content)
