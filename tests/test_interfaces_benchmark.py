"""The benchmark of interfaces has a call for all that the product offers."""

from pathlib import Path
from unittest.mock import MagicMock

from pydantic_core import to_json

from benchmarks.interfaces.commands import WHILE_SERVING, arguments_for
from benchmarks.interfaces.messages import inputs_of
from benchmarks.interfaces.probed import routes_of
from benchmarks.interfaces.routes import Cast, calls_about
from benchmarks.interfaces.worlds import World
from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.cli import COMMANDS
from warhost_protocol.messages import parse


def test_every_command_is_timed() -> None:
    assert {*arguments_for(World(Path(), Path(), 1, True)), *WHILE_SERVING} == set(COMMANDS)


def test_every_route_is_timed() -> None:
    app = create_app(MagicMock(), Access("token", "127.0.0.1"))
    assert {it.route for it in calls_about(Cast())} == set(routes_of(app))


def test_every_message_is_timed_in_a_valid_form() -> None:
    for kind, fields in inputs_of("Crier", 1, (0, 0)).items():
        assert parse(to_json({"type": kind, **fields})).type == kind
