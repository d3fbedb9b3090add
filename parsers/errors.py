"""What every parser raises for a file that it refuses."""


class ParseError(Exception):
    """Bytes that are not what they should be. The caller knows the file and adds its name."""

    def __init__(
        self,
        cause: str,
        *,
        line: int | None = None,
        offset: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.offset = offset
        self.column = column
