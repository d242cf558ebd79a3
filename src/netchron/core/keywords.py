"""Answer a mistyped keyword as any other mistake of a user's."""

import inspect
from collections.abc import Callable
from functools import wraps

from netchron.core.errors import InputError


def checks_keywords[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Refuse a keyword that the function's signature lacks, and name the nearest that it has."""

    @wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        known = inspect.signature(function).parameters.keys() - {"self"}
        for keyword in keywords:
            if keyword not in known:
                raise _unknown(keyword, known, function.__qualname__)
        return function(*arguments, **keywords)

    return checked


def _unknown(keyword: str, known: set[str], function: str) -> InputError:
    from difflib import get_close_matches

    nearest = get_close_matches(keyword.lower(), known, n=1)
    mend = f"did you mean {nearest[0]!r}?" if nearest else f"help(netchron.{function}) lists them"
    return InputError(f"{function}() has no keyword {keyword!r}; {mend}")
