"""The callback type for progress reports."""

from collections.abc import Callable

# The arguments are the task's name, the completed count and the total count.
ProgressCallback = Callable[[str, int, int], None]
