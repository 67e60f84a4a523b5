"""The world's content: its versions, and edits of it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import Field

from warhost.api.access import Access
from warhost.api.routes.common import (
    Body,
    Label,
    Problem,
    address_of,
    as_json,
    guarded,
    require_saving,
    until_saved,
)
from warhost.content.bundles import Bundle
from warhost.content.reading import MOST_FILES
from warhost.shard.host import Host
from warhost.shard.sideline import on_the_side
from warhost.storage.versions import ROLLBACK, OvertakenError, Version

LARGEST_EDIT = 32 * 2**20

FileName = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"^[^\x00-\x1f]+$")]
Text = Annotated[str, Field(max_length=LARGEST_EDIT)]
Number = Annotated[int, Path(ge=1, lt=2**53)]


class Terms(Body):
    based_on: int | None = Field(None, description="Refuse it unless this is the latest version")
    write: bool = Field(False, description="Write it to the world's folder too, if there is one")


class Edit(Terms):
    files: dict[FileName, Text | None] = Field(
        {},
        max_length=MOST_FILES,
        description="Whole texts, by path from the world's folder; null removes",
    )
    params: dict[Label, float] = Field({})


class Applied(Body):
    version: Version
    warnings: list[Problem]
    written: list[str]
    write_failed: str | None = Field(description="Why it is live, and yet not in the folder")


def content_routes(host: Host, access: Access) -> APIRouter:
    router, versions = (
        guarded(access.is_admin, "the admin token", "content"),
        host.reloader.versions,
    )

    async def apply(
        request: Request, terms: Terms, change: Callable[[int], Bundle], cause: str
    ) -> Applied:
        def change_latest(latest: int) -> Bundle:
            if terms.based_on not in (None, latest):
                raise OvertakenError(latest)
            return change(latest)

        require_saving(host)
        version, paths, failure = await host.reloader.edit(
            change_latest, cause, address_of(request), terms.write
        )
        warnings = [Problem(**vars(it)) for it in host.shard.simulation.content.definition.warnings]
        await until_saved(host)
        written = list(map(str, paths))
        return Applied(version=version, warnings=warnings, written=written, write_failed=failure)

    @router.get("/content")
    async def list_versions() -> Response:
        """Those that are kept, the one that is running, and any mistakes in the saved files."""
        listed = await asyncio.to_thread(versions.listed)
        running, refused = host.shard.edition.digest, host.reloader.refused
        return as_json({"running": running, "versions": listed, "refused": refused})

    @router.patch("/content", max_body_size=LARGEST_EDIT)
    async def edit(request: Request, body: Edit) -> Applied:
        """Lay files or params over the latest version."""
        files = {name: None if it is None else it.encode() for name, it in body.files.items()}
        return await apply(
            request, body, lambda latest: versions.bundle(latest).edited(files, body.params), "api"
        )

    @router.get("/content/{version}")
    async def read_version(version: Number) -> Response:
        """Its params, and the text of each of its files."""
        bundle = await asyncio.to_thread(versions.bundle, version)
        files = {name: it.decode("utf-8-sig", "replace") for name, it in bundle.files.items()}
        return as_json({"digest": bundle.digest, "params": bundle.params, "files": files})

    @router.get("/content/{version}/diff/{other}", response_class=PlainTextResponse)
    async def diff(version: Number, other: Number) -> str:
        """What turns the first version into the other, as a unified diff."""
        older, newer = [await asyncio.to_thread(versions.bundle, it) for it in (version, other)]
        return await on_the_side(host.clock, partial(newer.diff_from, older))

    @router.post("/content/{version}/rollback")
    async def roll_back(request: Request, version: Number, terms: Terms | None = None) -> Applied:
        """Make an earlier version the latest again. What has happened in the world stays so."""
        return await apply(
            request,
            terms or Terms(based_on=None, write=False),
            lambda _: versions.bundle(version),
            f"{ROLLBACK} to {version}",
        )

    return router
