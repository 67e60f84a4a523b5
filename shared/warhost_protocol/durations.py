"""Lengths of time as people write them, in worlds, crowd plans and options."""

import re

SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
DURATION_PART = re.compile(r"\s*(\d+(?:\.\d+)?)\s*(ms|min|s|m|h|d)")


def parse_duration(text: str) -> float:
    """Seconds, from text such as `500ms`, `2m` or `1h 30m`."""
    if not text.strip() or len(text) > 40 or DURATION_PART.sub("", text).strip():
        raise ValueError(f"{text!r} is not a duration; write it like 500ms, 10s, 2m or 1h")
    return sum(float(count) * SECONDS_IN[unit] for count, unit in DURATION_PART.findall(text))


def in_seconds(value: object) -> object:
    """For a schema, where a bare number is seconds already."""
    return parse_duration(value) if isinstance(value, str) else value


def typed_seconds(text: str) -> float:
    """For a command line, where a bare number is text too."""
    return float(text) if text.strip().replace(".", "", 1).isdecimal() else parse_duration(text)
