"""A shard's routes."""

from importlib.metadata import version

from fastapi import FastAPI, Response, WebSocket
from fastapi.responses import JSONResponse

from warhost.api.access import Access, Gatekeeper
from warhost.api.browser import serve_pages
from warhost.api.routes.backend import backend_routes
from warhost.api.routes.common import as_json, explain_errors, guarded
from warhost.api.routes.content import content_routes
from warhost.api.routes.directing import directing_routes
from warhost.api.routes.figures import figure_routes, metric_routes
from warhost.api.routes.inspecting import inspecting_routes
from warhost.api.routes.studio import studio_routes
from warhost.api.transport import EXTENSION
from warhost.shard.host import Host
from warhost.shard.sideline import on_the_side

ROUTES = (
    metric_routes,
    figure_routes,
    inspecting_routes,
    directing_routes,
    content_routes,
    backend_routes,
    studio_routes,
)
LARGEST_BODY = 64 * 1024


def create_app(host: Host, access: Access) -> FastAPI:
    app = FastAPI(
        title="Warhost", version=version("warhost"), openapi_url=None, max_body_size=LARGEST_BODY
    )
    app.state.host = host
    app.add_middleware(Gatekeeper, access=access)
    explain_errors(app)

    async def game_socket(socket: WebSocket) -> None:
        link, is_for_any = socket.scope["extensions"][EXTENSION]["link"], socket.url.path == "/any"
        await socket.accept()
        link.deliver_to(host.shard.connect(link, access.admits_guest(socket.headers), is_for_any))

    for path in ("/ws", "/any"):
        app.router.add_websocket_route(path, game_socket)
    for routes in ROUTES:
        app.include_router(routes(host, access))
    serve_pages(app)
    itself = guarded(access.is_backend, "the admin token or the backend's token", "describe")

    @itself.get("/openapi.json", include_in_schema=False)
    async def describe() -> Response:
        return as_json(await on_the_side(host.clock, app.openapi))

    app.include_router(itself)

    @app.get("/healthz")
    async def healthz() -> Response:
        """200 for as long as the process answers."""
        return JSONResponse({"status": "alive"})

    @app.get("/readyz")
    async def readyz() -> Response:
        """200 while it ticks and can save; otherwise 503, and why."""
        if why := host.unreadiness:
            return JSONResponse({"status": "unready", "why": why}, 503)
        return JSONResponse({"status": "ready"})

    return app
