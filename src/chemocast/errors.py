"""The one error that chemocast raises on purpose, and how errors are shown."""


class InputError(ValueError):
    """A problem that the user can mend. The message names the cause and is shown without a traceback."""


def explain(error: Exception) -> str:
    """An error as one line for a user."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
