"""Taking one step back out of a thing that later changes may have touched too."""

from typing import Any

from ..datasets import join_sources, split_sources


class Overtaken(Exception):
    """A later change set the same field."""


def reverted(before: Any, after: Any, current: Any, field: str = "") -> Any:
    """`current` without the difference from `before` to `after`."""
    if before == after:
        return current
    if current == after:
        return before
    if field == "edits":
        return max(current - after + before, 0)
    if isinstance(after, tuple):
        fields = zip(before, after, current, after._fields, strict=True)  # pyright: ignore[reportAttributeAccessIssue]
        return type(after)(*(reverted(*values) for values in fields))
    if field in ("properties", "datasets") and isinstance(after, dict):
        return _reverted_map(before, after, current, keeps_nulls=field == "datasets")
    if field == "source":
        return join_sources(*_reverted_list(*map(split_sources, (before, after, current))))
    if all(isinstance(value, list | None) for value in (before, after, current)):
        return _reverted_list(before or [], after or [], current or [])
    if current == before:
        return current
    raise Overtaken(field)


def _reverted_map(
    before: dict[str, Any], after: dict[str, Any], current: dict[str, Any], keeps_nulls: bool
) -> dict[str, Any]:
    if keeps_nulls:
        return {
            key: before.get(key, current.get(key)) for key in _reverted_list([*before], [*after], [*current])
        }
    values = {
        key: reverted(before.get(key), after.get(key), current.get(key), key)
        for key in before | after | current
    }
    return {
        key: value
        for key, value in values.items()
        if value is not None and (value != [] or current.get(key) == [])
    }


def _reverted_list(before: list[Any], after: list[Any], current: list[Any]) -> list[Any]:
    kept = [item for item in current if item in before or item not in after]
    return kept + [item for item in before if item not in after and item not in current]
