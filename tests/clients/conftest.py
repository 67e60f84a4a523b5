import json

import pytest

from tests.conftest import ROOT
from tests.games import greenvale
from tests.hosting import hosted
from tests.servers import running_server
from tests.shard.sockets import Socket, run
from warhost.simulation import Simulation


@pytest.fixture(scope="package")
def server():
    with running_server("--log-level", "warning") as running:
        yield running


@pytest.fixture(scope="package", params=["published", "recorded"])
def vectors(request, tmp_path_factory):
    """The manual's, and a real fight in which what is expected is what a JSON client got."""
    if request.param == "published":
        return ROOT / "docs" / "vectors.json"
    shard, frames = hosted(Simulation(greenvale(), 1)), []
    socket = Socket(shard, name="Zoë", format="binary", **{"class": "ranged"})
    socket.send(type="move", x=110, y=78)
    for second in range(30):
        if foes := [it for it in socket.view.values() if it["faction"] == "orcs" and it["health"]]:
            socket.send(type="use", target=foes[0]["id"], ability=["volley", "arrow"][second % 2])
        socket.backed_up = second % 5 == 4
        run(shard, 1)
    view, snapshots = {}, iter(socket.of_type("snapshot"))
    for frame in socket.frames:
        if frame.startswith(b"{"):
            frames.append({"text": frame.decode()})
            continue
        snapshot = next(snapshots)
        view = {id: it for id, it in view.items() if id not in snapshot["leave"]}
        for fields in snapshot["enter"] + snapshot["change"]:
            view[fields["id"]] = view.get(fields["id"], {}) | fields
        frames.append(
            {"binary": frame.hex(), "snapshot": snapshot, "view": [view[it] for it in sorted(view)]}
        )
    case = {
        "name": "a fight",
        "frames": frames,
        "blocked": [[119, 70]],
        "open": [[119, 78]],
        "positions": [],
    }
    file = tmp_path_factory.mktemp("vectors") / "vectors.json"
    file.write_text(json.dumps({"cases": [case]}))
    return file
