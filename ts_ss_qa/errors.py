"""The one error that the library raises for bad input."""


class TsqaError(Exception):
    """Its message is one line that names the thing, the cause and, where there is one, the way out."""
