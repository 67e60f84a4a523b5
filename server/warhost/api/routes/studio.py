"""What the designer's page asks. These routes follow that page, and so are not described."""

from collections.abc import Awaitable

from fastapi import APIRouter, Request, Response

from warhost.api.access import Access
from warhost.api.routes.common import as_json, audit, guarded, require_saving, until_saved
from warhost.api.routes.content import LARGEST_EDIT
from warhost.api.routes.directing import Spot
from warhost.core.errors import UserError
from warhost.shard.host import Host
from warhost.studio.desk import Desk, Pulse
from warhost.studio.drafts import Draft
from warhost.studio.questions import Questions
from warhost.studio.sight import Answer
from warhost.studio.sources import library
from warhost.studio.trials import Plan


async def _or_problem(answer: Awaitable[Answer]) -> Response:
    """To ask for a moment that is not kept, say, is no fault of the page's."""
    try:
        return as_json(await answer)
    except UserError as error:
        return as_json({"problem": str(error)})


def studio_routes(host: Host, access: Access) -> APIRouter:
    router, desk = guarded(access.is_admin, "the admin token", "studio"), Desk(host)
    router.include_in_schema = False

    @router.post("/studio/look")
    async def look(asked: Questions) -> Response:
        return await _or_problem(desk.look(asked))

    @router.post("/studio/pulse")
    async def pulse(asked: Pulse) -> Response:
        return as_json(await desk.pulse(asked))

    @router.get("/studio/library")
    async def read_library() -> Response:
        return as_json(library())

    @router.post("/studio/draft", max_body_size=LARGEST_EDIT)
    async def check(draft: Draft) -> Response:
        return await _or_problem(desk.check(draft))

    @router.post("/studio/trial", max_body_size=LARGEST_EDIT)
    async def begin_trial(plan: Plan) -> Response:
        require_saving(host)
        tick = host.shard.world.tick
        await until_saved(host, "a what-if starts from the store, which is behind")
        return await _or_problem(desk.begin_trial(plan, tick))

    @router.delete("/studio/trial")
    async def stop_trial() -> Response:
        if desk.trial:
            desk.trial.stop()
        return as_json({})

    @router.post("/studio/bots")
    async def add_bots(request: Request, spot: Spot) -> Response:
        require_saving(host)
        await desk.troupe.add_party(spot.x, spot.y)
        audit(host, request, "bots", spot.model_dump())
        return as_json({})

    @router.delete("/studio/bots")
    async def dismiss_bots(request: Request) -> Response:
        desk.troupe.dismiss()
        audit(host, request, "dismiss bots", {})
        return as_json({})

    return router
