import json
import subprocess
import sys

import numpy as np
import pytest

from tests.servers import environment
from warhost.core.kernels import kernel
from warhost.rules.dice import draw
from warhost.terrain.lines import length

SOURCES = {
    "shapes.py": """
from typing import Annotated, Any
import numpy as np
from warhost.core.kernels import helper
from warhost.core.records import record

BONUS = 1
ROW = record(first=np.int64, second=np.int64)
Row = Annotated[Any, ROW]

@helper
def double(x: int) -> int:
    return 2 * x
""",
    "kernels.py": """
from shapes import BONUS, Row, double
from warhost.core.kernels import kernel

@kernel
def by_helper(x: int) -> int:
    return double(x)

@kernel
def by_constant(x: int) -> int:
    return x + BONUS

@kernel
def by_layout(row: Row) -> int:
    return row.first
""",
    "run.py": """
import json
import numpy as np
from kernels import by_constant, by_helper, by_layout
from shapes import ROW

row = np.array([7, 8]).view(ROW)[0]
answers = [by_helper(10), by_constant(10), by_layout(row)]
compiled = [k.py_func.__name__ for k in (by_helper, by_constant, by_layout) if k.stats.cache_misses]
print(json.dumps([answers, compiled]))
""",
}


def test_an_edit_recompiles_what_depends_on_it_and_nothing_else(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)

    def after_editing(file="shapes.py", old="", new=""):
        (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
        env = environment(WARHOST_CACHE=str(tmp_path / "cache"))
        command = [sys.executable, "-B", tmp_path / "run.py"]
        return json.loads(subprocess.check_output(command, env=env))

    assert after_editing() == [[20, 11, 7], ["by_helper", "by_constant", "by_layout"]]
    assert after_editing("kernels.py", "@kernel", "# A comment.\n@kernel") == [[20, 11, 7], []]
    assert after_editing(old="2 * x", new="3 * x") == [[30, 11, 7], ["by_helper"]]
    assert after_editing(old="BONUS = 1", new="BONUS = 5") == [[30, 15, 7], ["by_constant"]]
    swapped = after_editing(old="first=np.int64, second", new="second=np.int64, first")
    assert swapped == [[30, 15, 8], ["by_layout"]]
    assert after_editing("kernels.py", "x + BONUS", "x - BONUS") == [[30, 5, 8], ["by_constant"]]
    for code in (tmp_path / "cache").glob("*/*by_helper/*/*.nbc"):
        code.write_bytes(code.read_bytes()[:100])
    assert after_editing() == [[30, 5, 8], ["by_helper"]]


def test_other_argument_types_never_compile_a_second_copy():
    assert draw(np.int32(1), np.uint8(2), 3, 4) == draw(1, 2, 3, 4)
    with pytest.raises(TypeError, match="No matching definition"):
        draw(np.zeros(2), 2, 3, 4)
    assert len(draw.signatures) == 1


def test_calling_a_helper_from_python_is_an_error_and_not_a_crash():
    for _ in range(2):
        with pytest.raises(TypeError):
            length(3.0, 4.0)


TABLE = np.arange(3)


def test_a_global_that_could_change_unnoticed_is_refused(monkeypatch):
    monkeypatch.setattr("warhost.core.kernels.ENTRY_POINTS", [])

    @kernel
    def reads_table(index: int) -> int:
        return TABLE[index]

    with pytest.raises(TypeError, match="a kernel may use"):
        reads_table(1)
