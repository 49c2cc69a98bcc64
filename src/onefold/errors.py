class OnefoldError(Exception):
    """A fault in the user's input. The message names the cause and the cure."""
