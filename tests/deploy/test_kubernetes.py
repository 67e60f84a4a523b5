import re

import kubernetes_validate
import pytest
import typer
from ruamel.yaml import YAML

from tests.conftest import ROOT
from tests.deploy.files import SECRETS, SETTINGS, compose, instructions
from warhost.cli import app

FOLDER = ROOT / "deploy" / "kubernetes"
FILES = {it.name: list(YAML(typ="safe").load_all(it)) for it in sorted(FOLDER.glob("*.yaml"))}
(KUSTOMIZATION,) = FILES.pop("kustomization.yaml")
RESOURCES = {(it["kind"], it["metadata"]["name"]): it for each in FILES.values() for it in each}
PODS = {
    name.removeprefix("warhost-"): it["spec"]["template"]
    for (_, name), it in RESOURCES.items()
    if "template" in it["spec"]
}
SHARDS = "north", "south"
FIELDS = {"metadata.name": "a-pod", "metadata.namespace": "games"}


def container(name):
    (only,) = PODS[name]["spec"]["containers"]
    return only


def expanded(text, env):
    return re.sub(r"\$\((\w+)\)", lambda match: env[match[1]], text)


def environment(name):
    """As in Kubernetes, a variable can use only those before it."""
    env = {}
    for it in container(name)["env"]:
        match it:
            case {"valueFrom": {"secretKeyRef": {"name": "warhost", "key": key}}}:
                env[it["name"]] = SECRETS[key]
            case {"valueFrom": {"fieldRef": {"fieldPath": path}}}:
                env[it["name"]] = FIELDS[path]
            case _:
                assert it["name"] not in SECRETS
                env[it["name"]] = expanded(it["value"], env)
    return env


def selected(labels):
    return {name for name, it in PODS.items() if labels.items() <= it["metadata"]["labels"].items()}


@pytest.mark.parametrize("key", RESOURCES, ids="/".join)
def test_it_fits_the_schema(key):
    assert kubernetes_validate.validate(RESOURCES[key], "1.33", strict=True) == "1.33"


def test_all_but_the_crowd_is_applied():
    assert set(KUSTOMIZATION["resources"]) == FILES.keys() - {"crowd.yaml"}
    assert KUSTOMIZATION["images"][0]["name"] == container("north")["image"]


@pytest.mark.parametrize("name", [*SHARDS, "crowd"])
def test_warhost_accepts_the_arguments_and_variables(name, monkeypatch):
    env, (verb, *arguments) = SETTINGS | environment(name), container(name)["args"]
    for variable, value in env.items():
        monkeypatch.setenv(variable, value)
    command = typer.main.get_command(app).commands[verb]
    options = command.make_context(verb, arguments).params
    known = {it.envvar for it in command.params} | SECRETS.keys()
    assert {it for it in environment(name) if it.startswith("WARHOST_")} <= known
    assert PODS[name]["spec"]["enableServiceLinks"] is False
    assert str(PODS[name]["spec"]["securityContext"]["runAsUser"]) in instructions("USER")[-1]
    if name == "crowd":
        assert options["url"] == "ws://warhost:8000/any"
    else:
        assert (options["shard"], options["port"]) == (name, 8000)
        assert options["advertise"] == "ws://a-pod.warhost-pods.games.svc:8000/ws"
        assert options["redis"] == f"redis://:{SECRETS['REDIS_PASSWORD']}@warhost-redis:6379/0"


def test_redis_runs_as_it_does_under_compose():
    ours, theirs = container("redis"), compose(SECRETS)["services"]["redis"]
    assert [expanded(it, environment("redis")) for it in ours["args"]] == theirs["command"]
    assert ours["readinessProbe"]["exec"]["command"] == theirs["healthcheck"]["test"][1:]
    assert (ours["image"], environment("redis")) == (theirs["image"], theirs["environment"])


def test_services_lead_to_their_pods_and_only_shards_reach_redis():
    services = {name: it["spec"] for (kind, name), it in RESOURCES.items() if kind == "Service"}
    assert {name: selected(it["selector"]) for name, it in services.items()} == {
        "warhost": set(SHARDS),
        "warhost-pods": set(SHARDS),
        "warhost-redis": {"redis"},
    }
    policy = RESOURCES["NetworkPolicy", "warhost-redis"]["spec"]
    ((source,),) = (it["from"] for it in policy["ingress"])
    assert selected(policy["podSelector"]["matchLabels"]) == {"redis"}
    assert selected(source["podSelector"]["matchLabels"]) == set(SHARDS)


@pytest.mark.parametrize("name", PODS)
def test_nothing_runs_as_root(name):
    assert PODS[name]["spec"]["securityContext"]["runAsNonRoot"] is True
    assert container(name)["securityContext"]["allowPrivilegeEscalation"] is False


@pytest.mark.parametrize("name", SHARDS)
def test_probes_allow_for_the_first_compile_and_for_a_standby(name):
    probes = [container(name)[f"{it}Probe"] for it in ("startup", "liveness", "readiness")]
    assert probes[0]["periodSeconds"] * probes[0]["failureThreshold"] >= 300
    assert {it["httpGet"]["path"] for it in probes} == {"/healthz"}
