"""What a standby answers while another process owns its shard."""

import re

from fastapi import FastAPI, Response, WebSocket
from fastapi.responses import JSONResponse
from pydantic_core import to_json

from warhost.api.access import Access, Gatekeeper
from warhost.api.transport import EXTENSION
from warhost.shard.cluster import Heartbeat
from warhost.shard.directory import Directory


class _Deaf:
    """It keeps a socket open until the client has read why it was closed."""

    def receive(self, data: bytes) -> None: ...

    def receive_pong(self) -> None: ...

    def count_frame(self) -> None: ...

    def leave_express_lane(self) -> None: ...

    def lose(self) -> None: ...


def create_standby_app(shard: str, heartbeat: Heartbeat, access: Access) -> FastAPI:
    app, directory = FastAPI(openapi_url=None), Directory(shard)
    app.add_middleware(Gatekeeper, access=access)

    async def game_socket(socket: WebSocket) -> None:
        link = socket.scope["extensions"][EXTENSION]["link"]
        await socket.accept()
        link.deliver_to(_Deaf())
        directory.update(heartbeat.listings)
        way = directory.way_to(shard)
        error = {"type": "error", "code": way.code, "message": way.message, "seq": None}
        if socket.url.path == "/any" and way.more:  # the owner chooses
            way.more["url"] = re.sub("/ws$", "/any", way.more["url"])
        link.send_texts([to_json(error | way.more)])
        link.close(way.close, way.code)

    for path in ("/ws", "/any"):
        app.router.add_websocket_route(path, game_socket)

    @app.get("/healthz")
    async def healthz() -> Response:
        return JSONResponse({"status": "alive"})

    @app.api_route("/{path:path}", methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
    async def anything_else() -> Response:
        why = "another process owns this shard"
        return JSONResponse({"status": "standby", "why": why, "detail": why}, 503)

    return app
