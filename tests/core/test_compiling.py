import json
import subprocess
import sys
import tomllib

import pytest

from tests.conftest import ROOT
from tests.servers import environment

KERNELS = """
from warhost.core.kernels import kernel

@kernel
def double(x: int) -> int:
    return 2 * x

@kernel
def triple(x: int) -> int:
    return 3 * x
"""
START = """
import json, sys
import psutil
from sums import double, triple
from warhost.core.compiling import prepare_kernels

prepare_kernels(sys.argv[1:])
compiled_here = len(double.stats.cache_misses) + len(triple.stats.cache_misses)
workers = [it for it in psutil.Process().children() if "popen_loky" in " ".join(it.cmdline())]
print(json.dumps([double(4), compiled_here, len(workers)]))
"""


@pytest.mark.parametrize(("cores", "unused"), [(1, []), (2, ["sums.triple"]), (2, [])])
def test_the_compilers_memory_never_stays_with_a_shard(tmp_path, cores, unused):
    (tmp_path / "sums.py").write_text(KERNELS)
    env = environment(WARHOST_CACHE=str(tmp_path / "cache"), LOKY_MAX_CPU_COUNT=str(cores))
    said = subprocess.check_output([sys.executable, "-c", START, *unused], cwd=tmp_path, env=env)
    assert json.loads(said) == [8, 0, 0]


def test_a_plain_install_can_stop_the_compilers_where_there_is_no_pgrep():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert any(it.startswith("psutil") for it in needed)
