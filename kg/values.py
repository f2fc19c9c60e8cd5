"""Neo4j's property values as JSON and back, so that history and backups hold whatever Browser wrote."""

import math
from collections.abc import Callable
from typing import Any

import pytz
from neo4j import spatial, time

Properties = dict[str, Any]

_PLAIN = (str, int, bool)
_TEMPORAL = {"date": time.Date, "time": time.Time, "datetime": time.DateTime}
_READERS: dict[str, Callable[[Any], Any]] = {
    **{tag: kind.from_iso_format for tag, kind in _TEMPORAL.items()},
    # The driver's own classes work only with pytz's zones.
    "zoned": lambda parts: time.DateTime.from_iso_format(parts[0]).astimezone(pytz.timezone(parts[1])),
    "duration": lambda parts: time.Duration(
        months=parts[0], days=parts[1], seconds=parts[2], nanoseconds=parts[3]
    ),
    "wgs84": spatial.WGS84Point,
    "cartesian": spatial.CartesianPoint,
    "bytes": bytes.fromhex,
    "float": float,
}


def to_plain(properties: Properties) -> Properties:
    return {
        name: value if type(value) in _PLAIN else _plain(value)
        for name, value in properties.items()
        if value is not None
    }


def from_plain(properties: Properties) -> Properties:
    return {name: value if type(value) in _PLAIN else _native(value) for name, value in properties.items()}


def texts(value: Any) -> list[str]:
    """Browser enforces no types, so a list of names may be missing or a single string."""
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def _plain(value: Any) -> Any:
    """A property is never a map, so a map can stand for what JSON lacks."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, bytes | bytearray):
        return {"bytes": value.hex()}
    if isinstance(value, time.Duration):
        return {"duration": list(value)}
    if isinstance(value, spatial.Point):
        return {"wgs84" if isinstance(value, spatial.WGS84Point) else "cartesian": list(value)}
    if isinstance(value, time.DateTime) and (zone := getattr(value.tzinfo, "zone", "UTC")) not in (
        "UTC",
        None,
    ):
        return {"zoned": [value.iso_format(), zone]}
    return next(({tag: value.iso_format()} for tag, kind in _TEMPORAL.items() if type(value) is kind), value)


def _native(value: Any) -> Any:
    if isinstance(value, list):
        return [_native(item) for item in value]
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        return _READERS[tag](content)
    return value
