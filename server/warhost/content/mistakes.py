"""Mistakes in a world, each with its file and line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from warhost.core.errors import UserError


class Origin(NamedTuple):
    file: Path
    line: int


@dataclass(frozen=True, order=True)
class Mistake:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Mistakes:
    """Collects them all. One that several entries inherit is listed once."""

    def __init__(self) -> None:
        self._found: set[Mistake] = set()
        self._subject = ""

    def add(self, origin: Origin, message: str) -> None:
        self._found.add(Mistake(str(origin.file), origin.line, self._subject + message))

    def add_all(self, others: "Mistakes") -> None:
        self._found |= others._found

    @contextmanager
    def about(self, subject: str) -> Iterator[None]:
        """Name what the mistakes are in, where a line cannot."""
        self._subject = f"{subject}: "
        yield
        self._subject = ""

    def listed(self) -> list[Mistake]:
        return sorted(self._found)

    def raise_any(self) -> None:
        if self._found:
            raise ContentError(self.listed())


class ContentError(UserError):
    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("\n".join(map(str, mistakes)))
        self.mistakes = mistakes

    def __reduce__(self) -> tuple[type, tuple[list[Mistake]]]:
        return ContentError, (self.mistakes,)

    def details(self) -> list[dict[str, Any]]:
        return [asdict(mistake) for mistake in self.mistakes]
