"""The exceptions. A bad argument raises Python's own `TypeError`, `ValueError` or `KeyError` instead."""


class Error(Exception):
    """The base of Slope7's exceptions. Its message is the one that the command line prints."""


class FileError(Error):
    """A ROM, a save state, an input script or a picture could not be read, understood or written."""


class BuildError(Error):
    """A program did not build. The message has the compiler's."""


class ExpressionError(Error):
    """An expression or a breakpoint is not understood, or has no value now."""


class FaultError(Error):
    """The machine stopped at a fault. It can still be inspected, and taken back."""


# Tracebacks show the name that users write.
for _exception in (Error, *Error.__subclasses__()):
    _exception.__module__ = "slope7"
