"""The studio and the playable page. They hold no secrets; what they ask for is guarded."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_PACKAGED = Path(__file__).parent / "pages"
CLIENTS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "clients"
FOLDERS = "studio", "js/src"  # served as they lie, so that one can import from the other


def _page(path: str, may_reach: str) -> Response:
    policy = f"default-src 'self'; img-src 'self' data:; connect-src {may_reach}"
    headers = {
        "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
    }
    return FileResponse(CLIENTS / "studio" / path, headers=headers)


def serve_pages(app: FastAPI) -> None:
    for folder in FOLDERS:
        app.mount(f"/{folder}", StaticFiles(directory=CLIENTS / folder))

    @app.get("/", include_in_schema=False)
    async def studio() -> Response:
        return _page("index.html", "'self'")

    @app.get("/play", include_in_schema=False)
    async def play() -> Response:
        """A portal or a standby may send its player to another shard's socket."""
        return _page("play/index.html", "'self' ws: wss:")
