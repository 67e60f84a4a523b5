"""The Dockerfile and the Compose file, as Docker would read them."""

import json
import re
from io import BytesIO

from dockerfile_parse import DockerfileParser
from ruamel.yaml import YAML

from tests.conftest import ROOT

COMPOSE = ROOT / "docker-compose.yml"
IMAGE = DockerfileParser(fileobj=BytesIO((ROOT / "Dockerfile").read_bytes()))
SETTINGS = {name: it for name, it in IMAGE.envs.items() if name.startswith("WARHOST_")}
SECRETS = {
    name: name.encode().hex()
    for name in (
        "REDIS_PASSWORD",
        "WARHOST_ADMIN_TOKEN",
        "WARHOST_BACKEND_TOKEN",
        "WARHOST_READ_TOKEN",
        "WARHOST_TOKEN_SECRET",
    )
}


def instructions(name):
    return [it["value"] for it in IMAGE.structure if it["instruction"] == name]


def exec_form(name):
    (value,) = instructions(name)
    return json.loads(value[value.index("[") :])


def compose(variables):
    """Raises KeyError for a variable that is required, and not given."""

    def fill(match):
        name, kind, default = match.groups()
        return variables[name] if kind == "?" else variables.get(name, default)

    written = json.dumps(YAML(typ="safe").load(COMPOSE))
    filled = re.sub(r"\$\{(\w+):([-?])([^}]*)\}", fill, written)
    assert "$" not in filled, "a form of variable that these tests do not read"
    return json.loads(filled)
