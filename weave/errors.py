"""The kinds of failure, which decide whether a run stops, retries or goes on."""

__all__ = ["InfrastructureError", "InputError", "SetupError", "Stopped", "WeaveError"]


class WeaveError(Exception):
    """A fault that the user can mend. The message names the cause and the fix."""


class InputError(WeaveError):
    """A suite, a config, an argument or a folder is wrong."""


class SetupError(WeaveError):
    """A key, model, image, tool or package is missing, so the run stops at once."""


class InfrastructureError(Exception):
    """A provider or a sandbox engine failed. It is retried, and it is never a score."""


class Pending(Exception):
    """Some work is still to do: the run is only looking, or has reached its cost limit."""


class Stopped(BaseException):
    """The run is ending, so this work is dropped. No `except Exception` may swallow it."""
