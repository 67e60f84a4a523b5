"""A shard's routes."""

from pathlib import Path

from fastapi import FastAPI, Response, WebSocket
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from warhost.api.access import Access, Gatekeeper
from warhost.api.admin import admin_routes, figure_routes
from warhost.api.transport import EXTENSION
from warhost.shard.clock import Clock
from warhost.shard.shard import Shard

LARGEST_BODY = 64 * 1024
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}

_PACKAGED = Path(__file__).parent / "studio"
STUDIO = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "clients" / "studio"


def create_app(shard: Shard, clock: Clock, access: Access) -> FastAPI:
    app = FastAPI(title="Warhost", openapi_url=None, max_body_size=LARGEST_BODY)
    app.add_middleware(Gatekeeper, access=access)

    async def game_socket(socket: WebSocket) -> None:
        link = socket.scope["extensions"][EXTENSION]["link"]
        await socket.accept()
        link.deliver_to(shard.connect(link, access.admits_guest(socket.headers)))

    app.router.add_websocket_route("/ws", game_socket)
    app.include_router(figure_routes(shard, clock, access))
    app.include_router(admin_routes(shard, access))
    app.mount("/studio", StaticFiles(directory=STUDIO))

    @app.get("/")
    async def studio() -> Response:
        return FileResponse(STUDIO / "index.html", headers=PAGE_HEADERS)

    @app.get("/healthz")
    async def healthz() -> Response:
        return JSONResponse({"status": "alive"})

    @app.get("/readyz")
    async def readyz() -> Response:
        ready = clock.has_ticked
        return JSONResponse({"status": "ready" if ready else "starting"}, 200 if ready else 503)

    return app
