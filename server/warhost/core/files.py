"""Reading a world's files, from the disk or a kept version of them; and writing a file whole."""

import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from errno import ENOENT
from os import strerror
from os.path import normpath
from pathlib import Path
from tempfile import TemporaryDirectory

from warhost.core.errors import UserError


class NotAFileError(OSError):
    pass


class TooLargeError(OSError):
    pass


def whole_path(path: Path) -> Path:
    return Path(normpath(path.absolute()))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _pass_on_access(path: Path, heir: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # a member may pass on the group, but only root the owner
            shutil.chown(heir, group=path.stat().st_gid)
            shutil.chown(heir, user=path.stat().st_uid)
    shutil.copymode(path, heir)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Write to what this yields, and `path` is replaced by it whole or not at all."""
    with _writing(path), TemporaryDirectory(dir=path.parent) as folder:
        yield (draft := Path(folder, "draft"))
        if path.is_file():
            _pass_on_access(path, draft)
        draft.replace(path)


@contextmanager
def writing_after(files: Mapping[Path, bytes]) -> Iterator[None]:
    """All are replaced once the block has ended, or else none is. Access and links are kept."""
    with ExitStack() as folders, ExitStack() as undoing:
        drafts = {}
        for path, data in ((path.resolve(), it) for path, it in files.items()):
            with _writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                folder = folders.enter_context(TemporaryDirectory(dir=path.parent))
                drafts[path] = draft = Path(folder, "draft")
                draft.write_bytes(data)
                if path.exists():
                    _pass_on_access(path, draft)
                    _pass_on_access(path, Path(shutil.copy2(path, draft.with_name("old"))))
        yield
        for path, draft in drafts.items():
            with _writing(path):
                draft.replace(path)
            undoing.callback(_put_back, path, draft.with_name("old"))
        undoing.pop_all()


def _put_back(path: Path, old: Path) -> None:
    try:
        if old.exists():
            old.replace(path)
        else:
            path.unlink()
    except OSError as error:
        why = f"only some files were written, and {path} cannot be put back: {error.strerror}"
        raise UserError(why) from None


class Disk:
    """It notes what it reads, and what it looks for in vain."""

    def __init__(self) -> None:
        self.read: dict[Path, bytes] = {}
        self.sought: set[Path] = set()

    def has(self, path: Path) -> bool:
        self.sought.add(whole_path(path))
        return path.is_file()

    def bytes_of(self, path: Path, most: int) -> bytes:
        # A world chooses which files are opened, and reading a pipe or a device may never end.
        if not self.has(path) and path.stat():
            raise NotAFileError
        if path.stat().st_size > most:
            raise TooLargeError
        # One reading sees each file one way, though it be saved again meanwhile.
        return self.read.get(whole_path(path)) or self.read.setdefault(
            whole_path(path), path.read_bytes()
        )


class Kept(Disk):
    """These files as if they were on the disk, and nothing of the real one but `also`."""

    def __init__(self, files: Mapping[Path, bytes], also: Path) -> None:
        super().__init__()
        self._files, self._also = {whole_path(path): data for path, data in files.items()}, also

    def has(self, path: Path) -> bool:
        whole = whole_path(path)
        return whole in self._files or (whole.is_relative_to(self._also) and whole.is_file())

    def bytes_of(self, path: Path, most: int) -> bytes:
        if not self.has(path):
            raise FileNotFoundError(ENOENT, strerror(ENOENT))
        if (data := self._files.get(whole_path(path))) is None:
            return super().bytes_of(path, most)
        if len(data) > most:
            raise TooLargeError
        self.read[whole_path(path)] = data
        return data


_source: ContextVar[Disk | None] = ContextVar("source", default=None)


def source() -> Disk:
    return _source.get() or Disk()


@contextmanager
def reading_from(files: Disk) -> Iterator[None]:
    token = _source.set(files)
    try:
        yield
    finally:
        _source.reset(token)
