"""The string type that templates do not escape."""


class SafeCode(str):
    """Text that is already in the template's output language."""

    __slots__ = ()

    def __html__(self) -> str:
        return self
