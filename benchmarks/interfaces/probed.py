"""`warhost`, with a route that says for how long its event loop has been kept from the tick."""

import asyncio
from collections.abc import Callable
from time import process_time
from typing import Any
from unittest.mock import patch

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from warhost.api import server
from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.cli import main
from warhost.shard.host import Host
from warhost.simulation import Simulation

PULSE_S = 0.001


def routes_of(app: FastAPI) -> list[str]:
    return [
        f"{method} {it.path_format}"
        for it in iter_route_contexts(app.routes)
        for method in it.methods or ()
    ]


class Probe:
    """A hold is the CPU time of all threads between two turns of the loop, less any steps."""

    def __init__(self) -> None:
        self._longest_s = self._stepping_s = self._ready_s = 0.0

    def discounted(self, step: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            began, outcome = process_time(), step(*arguments)
            self._stepping_s += process_time() - began
            return outcome

        return timed

    async def _feel(self) -> None:
        self._ready_s = process_time()
        while True:
            began = process_time() - self._stepping_s
            await asyncio.sleep(PULSE_S)
            self._longest_s = max(self._longest_s, process_time() - self._stepping_s - began)

    def create_app(self, host: Host, access: Access) -> FastAPI:
        routes = routes_of(app := create_app(host, access))
        host.further_duties.append(self._feel)

        @app.get("/probe", include_in_schema=False)
        async def probe() -> dict[str, Any]:
            """The longest hold since it was last asked."""
            await asyncio.sleep(2 * PULSE_S)
            held_s, self._longest_s = self._longest_s, 0
            return {"held_ms": 1000 * held_s, "ready_s": self._ready_s, "routes": routes}

        return app


if __name__ == "__main__":
    probe = Probe()
    with (
        patch.object(server, "create_app", probe.create_app),
        patch.object(Simulation, "step", probe.discounted(Simulation.step)),
    ):
        main()
