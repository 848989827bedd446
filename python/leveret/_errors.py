"""The exceptions, of which there is one for each of the engine's codes."""

import errno


class LeveretError(Exception):
    """Every error of the engine. The object that raised it still works."""

    code: str
    """The kind of cause, whose name stays the same from release to release."""
    line: int | None = None
    """The line of a malformed event, or its row in a table, counted from 1."""


class InvalidOptions(LeveretError, ValueError):
    """A flag or a keyword is unknown, malformed, or at odds with another or with the model."""

    code = "invalid_options"


class InvalidInput(LeveretError, ValueError):
    """An event, a value or a table is malformed."""

    code = "invalid_input"


class InvalidFile(LeveretError, ValueError):
    """A model or a table is damaged, or of another kind."""

    code = "invalid_file"


class OutOfMemory(LeveretError, MemoryError):
    """The weights do not fit in memory."""

    code = "out_of_memory"


class Unavailable(LeveretError, RuntimeError):
    """A store or a server cannot be reached, or has refused the call."""

    code = "unavailable"


class IoError(LeveretError, OSError):
    """A file or a log could not be read or written."""

    code = "io"


class FileNotFound(IoError, FileNotFoundError):
    """The `IoError` of a file that is not there."""


class LeveretWarning(UserWarning):
    """Something that may keep a model from learning, or from using what it has learned."""


def exception(code: str, message: str, line: int | None, number: int | None) -> LeveretError:
    """The exception for an error of the engine. `number` is the system's, if it has one."""
    kinds = {kind.code: kind for kind in (InvalidOptions, InvalidInput, InvalidFile, OutOfMemory, Unavailable, IoError)}
    error = FileNotFound(message) if number == errno.ENOENT else kinds[code](message)
    error.line = line
    if isinstance(error, OSError):
        error.errno = number
    return error
