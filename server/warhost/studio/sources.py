"""Where in a world's files each thing is written, by the names that the page's editor has."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from warhost.content.bundles import Bundle
from warhost.content.definition import Definition
from warhost.content.document import origin_at
from warhost.content.reading import BUNDLED, STANDARD_LIBRARY
from warhost.core.files import whole_path
from warhost.shard.folder import WRITTEN

LIBRARY = "warhost:"  # before the name of a file that comes with Warhost


class Line(NamedTuple):
    file: str
    line: int


def file_name(file: Path | str, world_file: Path | str) -> str:
    file, folder = whole_path(Path(file)), whole_path(Path(world_file)).parent
    is_own = file.is_relative_to(folder) and not file.is_relative_to(STANDARD_LIBRARY.parent)
    if file.is_relative_to(BUNDLED) and not (is_own and folder.is_relative_to(BUNDLED)):
        return LIBRARY + file.relative_to(BUNDLED).as_posix()
    return Path(os.path.relpath(file, folder)).as_posix()


def line_of(defined: Definition, *path: str) -> Line:
    document = defined.document
    origin = origin_at(document, document.origin, path)
    return Line(_known_as(origin.file, document.origin.file), origin.line)


_known_as = cache(file_name)


def texts_of(bundle: Bundle) -> dict[str, str]:
    """Those that the page can edit."""
    texts = {}
    for name, data in bundle.files.items():
        if name.endswith(WRITTEN) or name == Path(bundle.world_file).name:
            with suppress(UnicodeDecodeError):
                texts[name] = data.decode("utf-8-sig")
    return texts


@cache
def library() -> dict[str, str]:
    return {
        LIBRARY + it.relative_to(BUNDLED).as_posix(): it.read_text("utf-8")
        for it in sorted(BUNDLED.glob("*/*.yaml"))
    }
