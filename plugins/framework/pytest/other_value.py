"""The value that a control expects in place of the right one. See docs/sandbox.md."""
from typing import Any

FAR_AWAY = 100_003


def other_value(value: Any) -> Any:
    """Has the same shape where it can, so that an item that equals anything shows too.

    A class of the student's may equal what it likes, so there is no other value for its objects.
    """
    kind = type(value)
    if kind.__module__.startswith("_pytest.") and hasattr(value, "expected"):
        return other_value(value.expected)
    if value is None or kind is bool:
        return FAR_AWAY
    if kind in (int, float):
        return 3 * abs(value) + FAR_AWAY if abs(value) < float("inf") else FAR_AWAY
    if kind is str:
        return f"{value}{FAR_AWAY}x"
    if kind in (list, tuple):
        return kind([*value[:-1], other_value(value[-1] if value else None)])
    if kind is dict:
        return {key: other_value(item) for key, item in value.items()} or {FAR_AWAY: None}
    if kind in (set, frozenset):
        return value | {FAR_AWAY}
    raise TypeError("no other value")
