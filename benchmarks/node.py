"""Runs the Node peer in `peer/`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from warhost.core.errors import UserError

PEER = Path(__file__).parent / "peer"


def run_peer(**options: object) -> dict[str, Any]:
    if not (shutil.which("node") and shutil.which("npm")):
        raise UserError("the peer needs Node 20 or later, with npm")
    if not (PEER / "node_modules" / "yuka").is_dir():
        install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=PEER, stdout=sys.stderr, check=True)
    flags = [f"--{name}={value}" for name, value in options.items()]
    report: dict[str, Any] = json.loads(
        subprocess.check_output(["node", "run.mjs", *flags], cwd=PEER)
    )
    return report
