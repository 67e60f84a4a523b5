"""What the routes share: the check of a token, the shape of an error, and the wait for a commit."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from warhost.api.access import bearer_of
from warhost.core.errors import ConflictError, UserError
from warhost.shard.host import Host
from warhost.storage.store import DamagedError, DeposedError, StoreError
from warhost.storage.versions import NoSuchVersionError

UNSAVED = "it has been done, but not yet saved, and a crash would undo it"
LONGEST_WAIT_S = 10
STATUSES = {
    ConflictError: 409,
    StoreError: 503,
    DeposedError: 503,
    DamagedError: 500,
    NoSuchVersionError: 404,
}

Label = Annotated[str, Field(min_length=1, max_length=100)]
Coordinate = Annotated[float, Field(ge=0, le=1e6)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Problem(Body):
    message: str
    file: str | None = None
    line: int | None = None


class Refusal(Body):
    detail: str
    errors: list[Problem] = Field([])


def as_json(body: Any, status: int = 200) -> Response:
    return Response(to_json(body), status, {"Cache-Control": "no-store"}, "application/json")


def guarded(admits: Callable[[str], bool], needs: str, tag: str) -> APIRouter:
    class Route(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def check_then_handle(request: Request) -> Response:
                """A dependency would not be asked until a stranger's whole body had been read."""
                if not admits(bearer_of(request.headers)):
                    raise unauthorised(needs)
                async with request.app.state.host.while_running():
                    return await handle(request)

            return check_then_handle

    return APIRouter(
        prefix="/api",
        tags=[tag],
        route_class=Route,
        dependencies=[Depends(HTTPBearer(auto_error=False))],
        responses={"4XX": {"model": Refusal}, "5XX": {"model": Refusal}},
    )


def unauthorised(needs: str) -> HTTPException:
    return HTTPException(401, f"This needs {needs}.", {"WWW-Authenticate": "Bearer"})


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(UserError)
    async def refuse(_: Request, error: UserError) -> Response:
        body = {"detail": str(error), "errors": error.details()}
        return as_json(
            body, next((it for kind, it in STATUSES.items() if isinstance(error, kind)), 422)
        )

    @app.exception_handler(RequestValidationError)
    async def refuse_request(_: Request, error: RequestValidationError) -> Response:
        """Without the input, which may be a NaN that JSON cannot hold."""
        said = [
            f"{'.'.join(map(ascii, it['loc']))}: {it['msg']}".replace("'", "")
            for it in error.errors()
        ]
        return as_json({"detail": "\n".join(said), "errors": [{"message": it} for it in said]}, 422)


def require_saving(host: Host) -> None:
    """Before an edit, so that one which is refused has not been made."""
    if trouble := host.keeper.trouble:
        raise StoreError(f"this shard cannot save: {trouble}")


def address_of(request: Request) -> str | None:
    return request.client.host if request.client else None


def audit(host: Host, request: Request, action: str, facts: dict[str, Any]) -> None:
    by = address_of(request)
    host.shard.minutes.note_event(
        host.shard.world.tick, "edit", {"action": action, "by": by, "asked": facts}
    )


async def until_saved(host: Host, otherwise: str = UNSAVED) -> None:
    try:
        await asyncio.wait_for(host.keeper.saved(), LONGEST_WAIT_S)
    except TimeoutError:
        raise StoreError(f"{otherwise}: {host.keeper.trouble}") from None
