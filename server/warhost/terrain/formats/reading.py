"""What every reader shares: getting at a file, the size limits, and saying where an error is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warhost.core.files import NotAFileError, TooLargeError, source
from warhost.terrain.mapfile import MAX_SIDE, MapError

MAX_FILE_MB = 256


@contextmanager
def errors_in(place: object) -> Iterator[None]:
    """Prefix any MapError with `place`: a file, a layer, an object."""
    try:
        yield
    except MapError as error:
        raise MapError(f"{place}: {error}") from None
    except RecursionError:
        raise MapError(f"{place}: nested too deeply") from None


def read_bytes(path: Path) -> bytes:
    try:
        data = source().bytes_of(path, MAX_FILE_MB * 2**20)
    except NotAFileError:
        raise MapError("not a file") from None
    except TooLargeError:
        raise MapError(f"the file is larger than {MAX_FILE_MB} MB") from None
    except FileNotFoundError:
        raise MapError("no such file") from None
    except OSError as error:
        raise MapError(f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise MapError("not a valid file name") from None
    if not data:
        raise MapError("the file is empty")
    return data


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MapError(f"not UTF-8 text (at byte {error.start}); save it as UTF-8") from None


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise MapError(f"a size of {width} x {height} holds no cells")
    if max(width, height) > MAX_SIDE:
        raise MapError(f"{width} x {height} cells is past the limit of {MAX_SIDE} x {MAX_SIDE}")
