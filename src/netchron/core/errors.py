"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """A mistake in what the user gave. The message is one line: where, what, and how to mend it."""

    def __init__(self, message: str) -> None:
        # Messages quote cells and other libraries, and either may hold a line break.
        super().__init__(" ".join(message.splitlines()))
