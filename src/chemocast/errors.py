"""The one error that chemocast raises on purpose."""


class InputError(ValueError):
    """A problem that the user can mend. The message names the cause and is shown without a traceback."""
