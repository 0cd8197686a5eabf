"""A cache of results for consecutive renders."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class RenderCache:
    """Holds the results of the current and the previous render, so its size is bounded while `watch` runs."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def get_or_compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`key` must include every input of `compute`."""
        if key not in self._current:
            self._current[key] = self._previous[key] if key in self._previous else compute()
        result: T = self._current[key]
        return result

    def evict_unused(self) -> None:
        self._previous, self._current = self._current, {}
