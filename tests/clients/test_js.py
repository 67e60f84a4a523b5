"""The JavaScript SDK as its users get it: installed from its folder into a new project."""

import asyncio
import json
import re
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.async_api import async_playwright

from tests.browser.pages import QUIET_CHROMIUM
from tests.clients.relay import relay_to
from tests.conftest import ROOT, require
from tests.servers import environment, running_server
from warhost_client import join

SDK = ROOT / "clients" / "js"
INSTALL = "npm", "install", "--no-package-lock", "--no-audit", "--no-fund"

RECONNECTING = """
import { join } from "warhost-client";
const ada = await join(process.argv[2], { name: "Ada" });
const [events, shown] = [[], new Set(ada.entities.keys())];
ada.on("disconnect", () => events.push("disconnect"));
ada.on("catalogue", () => events.push("catalogue"));
ada.on("error", (it) => events.push(it.code));
ada.on("enter", (it) => shown.add(it.id));
ada.on("leave", (id) => shown.delete(id));
const report = () => console.log(JSON.stringify({
  id: ada.id, events: events.splice(0), resume: ada.who.resume, world: ada.catalogue.world.id,
  inStep: shown.size === ada.entities.size,
}));
for (let turn = 0; turn < 2; turn++) {
  report();
  await ada.next("welcome");
  await ada.until(() => ada.isPlaying);
  const seq = ada.stop();
  await ada.until(() => ada.view.ack === seq);
}
report();
await ada.until(() => false).catch((error) => console.log(JSON.stringify(error.code)));
"""
TYPED = """
import { join, type Entity } from "warhost-client";
const ada = await join("ws://127.0.0.1:8000/ws", { name: "Ada", party: "friends" });
ada.on("sheet", (sheet) => sheet.abilities?.length ?? ada.sheet.stats.rank);
ada.on("doors", ({ doors }) => doors.concat(ada.doors, ada.welcome.shard));
const nearest: Entity | undefined = ada.enemies()[0];
ada.on("strike", (strike) => ada.use(strike.source ?? nearest?.id ?? null));
// @ts-expect-error
ada.on("strike", (strike) => strike.text);
// @ts-expect-error
ada.move("north");
"""
IN_A_PAGE = """async (url) => {
  const { join } = await import("/src/index.js");
  const ada = await join(url, { name: "Ada" });
  const [start, seq] = [ada.me.x, ada.steer(1, 0)];
  await ada.until(() => ada.view.ack === seq && ada.view.position(ada.id).x > start + 1);
  ada.leave();
  return [ada.me.intent, ada.grid.isBlocked(119, 70), ada.grid.isBlocked(119, 78)];
}"""


def succeeds(*command, cwd, **env):
    finished = subprocess.run(
        command, cwd=cwd, env=environment(**env), capture_output=True, text=True, timeout=180
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def new_project(folder):
    require(shutil.which("node") and shutil.which("npm"), "Node, with npm")
    shutil.copytree(SDK, folder / "sdk", ignore=shutil.ignore_patterns("node_modules"))
    (game := folder / "game").mkdir()
    (game / "package.json").write_text('{"type": "module"}')
    succeeds(*INSTALL, "../sdk", cwd=game)
    return game


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return new_project(tmp_path_factory.mktemp("js"))


def test_it_passes_the_vectors_and_its_own_tests(project, vectors):
    printed = succeeds("npm", "test", cwd=project.parent / "sdk", VECTORS=str(vectors))
    assert "fail 0\n" in printed
    for case in json.loads(vectors.read_bytes())["cases"]:
        assert case["name"] in printed


def test_the_example_lands_a_blow(project, server):
    shutil.copy(SDK / "examples" / "hunt.mjs", project)
    printed = succeeds("node", "hunt.mjs", server.ws, cwd=project)
    assert re.search(r"Ada's arrow did [\d.]+ damage.\nDraw her at { x: \d", printed)


def test_its_source_checks_its_declarations_are_current_and_they_catch_mistakes(project, tmp_path):
    succeeds(*INSTALL, cwd=SDK.parent)
    tsc = SDK.parent / "node_modules" / ".bin" / "tsc"
    succeeds(tsc, "--project", SDK, "--outDir", tmp_path, cwd=SDK)
    made, kept = (
        {it.name: it.read_text() for it in each.iterdir()} for each in (tmp_path, SDK / "types")
    )
    assert made == kept, "run `npm run types` in clients/"
    (project / "typed.ts").write_text(TYPED)
    succeeds(tsc, "--strict", "--noEmit", "--module", "nodenext", "typed.ts", cwd=project)


async def test_it_resumes_after_a_cut_joins_afresh_after_a_restart_and_yields_if_replaced(
    project, server
):
    (project / "again.js").write_text(RECONNECTING)
    async with asyncio.timeout(90), relay_to(server) as relay:
        node = await asyncio.create_subprocess_exec(
            "node", "again.js", relay.url, cwd=project, stdout=subprocess.PIPE
        )

        async def report():
            return json.loads(await node.stdout.readline())

        try:
            first = await report()
            relay.cut()
            assert await report() == first | {"events": ["disconnect"], "inStep": True}
            with running_server("arena") as restarted:
                relay.port = restarted.port
                relay.cut()
                fresh = await report()
                assert fresh["events"] == ["disconnect", "unknown_resume", "catalogue"]
                assert (fresh["world"], fresh["inStep"]) == ("arena", True)
                async with join(restarted.ws, resume=fresh["resume"]):
                    assert (await report(), await node.wait()) == ("replaced", 0)
        finally:
            if node.returncode is None:
                node.kill()


async def test_it_runs_in_a_browser_with_no_build(server):
    require(chromium := shutil.which("chromium"), "Chromium")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SDK)
    ) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        try:
            async with asyncio.timeout(90), async_playwright() as playwright:
                browser = await playwright.chromium.launch(
                    executable_path=chromium, args=QUIET_CHROMIUM
                )
                page = await browser.new_page()
                await page.goto(f"http://127.0.0.1:{files.server_port}/")
                assert await page.evaluate(IN_A_PAGE, server.ws) == ["walking", True, False]
        finally:
            files.shutdown()
