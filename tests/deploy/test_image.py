import tomllib

from tests.conftest import ROOT
from tests.deploy.files import IMAGE, SETTINGS, exec_form, instructions

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
KNOWN = "FROM WORKDIR COPY RUN ENV USER EXPOSE HEALTHCHECK ENTRYPOINT CMD COMMENT"


def test_it_parses_and_runs_the_command_as_a_user_who_owns_its_folders():
    assert {it["instruction"] for it in IMAGE.structure} <= set(KNOWN.split())
    assert exec_form("ENTRYPOINT") == list(PROJECT["project"]["scripts"])
    assert instructions("EXPOSE") == [SETTINGS["WARHOST_PORT"]]
    user = int(instructions("USER")[-1].partition(":")[0])
    preparing = instructions("RUN")[-1].split()
    assert user > 0
    assert {str(user), SETTINGS["WARHOST_DATA"], SETTINGS["WARHOST_CACHE"]} <= set(preparing)


def test_it_copies_all_that_the_package_is_made_of_and_installs_it_pinned():
    copies = (it.split() for it in instructions("COPY") if not it.startswith("--from"))
    copied = {source for *sources, _ in copies for source in sources}
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = "pyproject.toml", "constraints.txt", PROJECT["project"]["readme"]
    for path in (*needed, *wheel["packages"], *wheel["force-include"]):
        assert any((ROOT / path).is_relative_to(ROOT / it) for it in copied), path
    assert all((ROOT / it).exists() for it in copied)
    assert "--constraint constraints.txt" in instructions("RUN")[0]

    ignored = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in ignored
    assert {it[1:] for it in ignored if it.startswith("!")} == copied
