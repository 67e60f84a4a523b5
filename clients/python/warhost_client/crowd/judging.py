"""Thresholds, and comparison with an earlier report."""

import json
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from warhost_client.crowd.plan import CrowdError
from warhost_client.crowd.report import FORMAT, Report, figures_of
from warhost_client.crowd.samples import Sample
from warhost_client.crowd.scraping import server_figures
from warhost_client.crowd.users import NO_CONNECTION
from warhost_protocol.messages import ERROR_CODES

SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
EXPRESSION = re.compile(r"\s*([\w.]+)\s*(<=|>=|==|<|>)\s*(\d+\.?\d*|\.\d+)\s*(%?)\s*")
RATIO = "vs_baseline."
PHASES = "server.phase_ms."  # which the server names


def _flat(figures: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in figures.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


_BLANK = figures_of(Sample(), Sample(), 1) | {"server": server_figures([]), "playing": 0}
NAMES = [
    name for name, _ in _flat(_BLANK | {"errors": dict.fromkeys([*ERROR_CODES, NO_CONNECTION])})
]


def numbers_in(report: Report) -> dict[str, float | None]:
    flat = _flat({key: report.get(key) for key in _BLANK})
    return {name: it if isinstance(it, int | float) else None for name, it in flat}


class Threshold(NamedTuple):
    text: str
    name: str
    sign: str
    bound: float


def read_threshold(text: str, has_baseline: bool) -> Threshold:
    if not (match := EXPRESSION.fullmatch(text[:200])):
        raise CrowdError(f"a threshold is like 'input_ms.p99 < 120', not {text!r}")
    name, sign, number, percent = match.groups()
    name = name.replace("p99.9", "p999")
    if name.startswith(RATIO) and not has_baseline:
        raise CrowdError(f"{name} needs a --baseline")
    figure = name.removeprefix(RATIO)
    if figure not in NAMES and not figure.startswith(PHASES):
        (nearest,) = get_close_matches(figure, NAMES, n=1, cutoff=0)
        raise CrowdError(f"unknown figure {figure!r}; did you mean {nearest!r}?")
    return Threshold(text.strip(), name, sign, float(number) / (100 if percent else 1))


def read_baseline(file: Path) -> Report:
    try:
        report = json.loads(file.read_bytes())
    except OSError as error:
        raise CrowdError(f"cannot read {file}: {error.strerror}") from None
    except (ValueError, RecursionError):
        report = None
    if not (isinstance(report, dict) and report.get("format") == FORMAT and "input_ms" in report):
        raise CrowdError(f"{file} is not a report from `warhost crowd --json` or --out")
    return report


def judged(report: Report, thresholds: Sequence[Threshold], baseline: Report | None) -> Report:
    """It passes if every threshold holds, on figures that the generator did not spoil."""
    numbers, before = numbers_in(report), numbers_in(baseline) if baseline else {}
    compared = {
        name: {"before": was, "now": now, "ratio": round(now / was, 3) if was else None}
        for name, now in numbers.items()
        if now is not None and (was := before.get(name)) is not None
    }
    numbers |= {RATIO + name: it["ratio"] for name, it in compared.items()}
    verdicts = []
    for text, name, sign, bound in thresholds:
        value = numbers.get(name, 0 if name.startswith("errors.") else None)
        holds = value is not None and SIGNS[sign](value, bound)
        verdicts.append({"threshold": text, "value": value, "holds": holds})
    is_sound = report["generator_kept_up"] and not report["interrupted"]
    passed = not thresholds or (is_sound and all(it["holds"] for it in verdicts))
    return report | {"thresholds": verdicts, "baseline": compared, "passed": passed}
