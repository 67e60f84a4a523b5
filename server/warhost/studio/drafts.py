"""A designer's unapplied edits, checked and kept abreast of other people's, in a process apart."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import Field

from warhost.content.bundles import Bundle
from warhost.content.compiled import Content
from warhost.content.document import origin_at
from warhost.content.mistakes import ContentError, Mistake
from warhost.content.reading import LARGEST_FILE, MOST_FILES
from warhost.content.reconciling import reconciled
from warhost.content.splicing import path_to, with_value
from warhost.core.errors import UserError
from warhost.rules.curves import curves_in, reshaped
from warhost.storage.store import Store
from warhost.storage.versions import Versions
from warhost.studio.curves import curve_named
from warhost.studio.lay import Lay, lay_of
from warhost.studio.questions import Asked, Bend, Name
from warhost.studio.sight import Answer
from warhost.studio.sources import file_name, line_of, texts_of

Texts = Annotated[
    dict[Name, Annotated[str, Field(max_length=LARGEST_FILE)]], Field(max_length=MOST_FILES)
]


class Draft(Asked):
    """It brings its own bases, since a version's number means nothing once the data is reset."""

    files: Texts = Field({})
    bases: Texts = Field({})  # what each of those was, before the designer changed it
    bend: Bend | None = None  # to be written into it


def drafted(bundle: Bundle, files: dict[str, str]) -> Bundle:
    return bundle.edited({name: text.encode(errors="replace") for name, text in files.items()}, {})


class Proofreader:
    def __init__(self, store: Store, world: str) -> None:
        self._versions, self._world = Versions(store), world

    def _check_id(self, content: Content) -> None:
        document = content.definition.document
        if content.definition.header.id != self._world:
            file, line = origin_at(document, document.origin, ["id"])
            complaint = f"the world's `id` is {self._world!r}, and an edit cannot change it"
            raise ContentError([Mistake(str(file), line, complaint)])

    def lay_of_land(self, digest: str) -> Lay:
        return lay_of(self._versions.bundle_of(digest).geography().atlas)

    def check(self, draft: Draft) -> Answer:
        """It comes back laid over the latest version, whichever it was made from."""
        latest = self._versions.latest()
        assert latest is not None
        bundle = self._versions.bundle(latest.number)
        texts = texts_of(bundle)
        files, clashes = _brought_up_to(texts, draft)
        answer: Answer = {"based_on": latest.number, "texts": texts, "clashes": clashes}
        try:
            content = drafted(bundle, files).load()
            if draft.bend:
                files |= _bent(content, texts | files, Path(bundle.world_file).name, draft.bend)
                content = drafted(bundle, files).load()
            self._check_id(content)
        except ContentError as error:
            answer |= {"mistakes": _placed(error.mistakes, bundle), "warnings": [], "curves": None}
        else:
            warnings = _placed(content.definition.warnings, bundle)
            answer |= {"mistakes": [], "warnings": warnings, "curves": _curves(content)}
        changed = {name: text for name, text in files.items() if text != texts.get(name)}
        return answer | {"files": changed, "diff": drafted(bundle, changed).diff_from(bundle)}


def _brought_up_to(texts: dict[str, str], draft: Draft) -> tuple[dict[str, str], Answer]:
    """For a file with clashes, it gives their lines, and the text in which theirs stand instead."""
    files, clashes = dict(draft.files), {}
    for name, ours in draft.files.items():
        base, theirs = draft.bases.get(name, ""), texts.get(name, "")
        if base != theirs:
            files[name], lines = reconciled(base, ours, theirs)
            if lines:
                yielded = reconciled(base, theirs, ours).text
                clashes[name] = {"lines": lines, "mine": files[name], "theirs": yielded}
    return files, clashes


def _placed(mistakes: Iterable[Mistake], bundle: Bundle) -> list[Answer]:
    return [asdict(it) | {"file": file_name(it.file, bundle.world_file)} for it in mistakes]


def _curves(content: Content) -> Answer:
    return {
        name: [
            asdict(it) | {"line": line_of(content.definition, "brains", name, "values", it.value)}
            for it in curves_in(brain.values)
        ]
        for name, brain in content.brains_in_use.items()
    }


def _bent(content: Content, texts: dict[str, str], world: str, bend: Bend) -> dict[str, str]:
    """It is changed where it is written; or, if that is in the library, for this brain alone."""
    defined, path = content.definition, ["brains", bend.brain, "values", bend.value]
    brain = defined.brains.get(bend.brain)
    if bend.numbers.keys() != curve_named(brain, bend).shape.numbers.keys():
        raise UserError("that curve has since become another kind")
    assert brain
    value = reshaped(str(brain.values[bend.value]), bend.index, bend.numbers)
    file, line = line_of(defined, *path)
    if file in texts:
        path = path_to(texts[file], bend.value, line) or path
    elif (file := line_of(defined, *path[:2]).file) not in texts:
        file = world
    if file not in texts:
        raise UserError(f"{file} is not saved as UTF-8, which is all that this page can edit")
    return {file: with_value(texts[file], path, value)}
