"""The one way in which a build fails."""


class Fault(Exception):
    """A mistake in a page or a script. Its text starts with the file and the line."""

    @classmethod
    def at(cls, file: str, line: int, message: str) -> "Fault":
        return cls(f"{file}:{line}: {message}")

    @classmethod
    def raise_any(cls, faults: list["Fault"]) -> None:
        """Report several faults at once, so that one build shows them all."""
        if faults:
            raise cls("\n".join(str(fault) for fault in faults))
