"""The options that verbs share, each described once for the command, `help()` and the checks."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple

from netchron.core.keywords import checks_keywords
from netchron.core.kinds import KINDS
from netchron.dating.models import DEFAULT_MODEL, RANKERS
from netchron.io.options import ReadOptions


class Option(NamedTuple):
    name: str
    annotation: Any
    default: Any
    metavar: str | None
    help: str


# A field of `ReadOptions` gives its name, type and default. This adds the words.
_READING_HELP = {
    "source": ("C", "the column of one end of the edge"),
    "target": ("C", "the column of the other end"),
    "time": (
        "C",
        "the column of when it formed: a number, a date, a range such as 1990..1995, or empty",
    ),
    "end": ("C", "the column of when it ended, which is empty if it still stands"),
    "weight": ("C", "the column of its weight"),
    "group": ("C", "the column that names a group, such as a paper, or an event"),
    "member": ("C", "the column of the group's member; each group is a clique"),
    "member_separator": ("S", "what stands between the members, or the ends, in one cell"),
    "events": (None, "take each row for an event, such as a letter, with a time of its own"),
    "directed": (None, "whether a->b and b->a are two edges; by default only if a graph says so"),
    "count_rows": (None, "take an edge's number of rows for its weight"),
    "min_weight": ("W", "drop edges whose weights add up to less"),
    "node_times": ("FILE", "a table of when nodes first appeared"),
    "attributes": ("C,C", "other columns to learn from: categories, numbers, coordinates or text"),
    "node_table": ("FILE", "a table of nodes, whose other columns are attributes to learn from"),
    "ages": (None, "take all times for ages, of which the larger is older"),
    "stages": ("A,B", "the names that the times have, such as egg,larva,adult, oldest first"),
    "date_format": ("F", "how dates are spelled, such as %d/%m/%Y"),
    "header": (None, "whether there is a header row; by default the file settles it"),
    "separator": ("S", "one of tab, space, ',', ';' or '|'; by default the file settles it"),
    "encoding": ("NAME", "the text's encoding"),
}
READING = [
    Option(field.name, field.type, field.default, *_READING_HELP[field.name])
    for field in fields(ReadOptions)
]

_MODELS = f"a model from `netchron train`, or one of {', '.join(RANKERS)}"
MODELLING = [
    Option("model", Any, DEFAULT_MODEL, "NAME_OR_FILE", _MODELS),
    Option("kind", str | None, None, "KIND", f"what the network is: {', '.join(KINDS)}"),
]

SEED = Option("seed", int, 0, "N", "the seed of every random choice")
THREADS = Option("threads", int | None, None, "N", "how many cores to use; by default all")
DEVICE = Option("device", str, "cpu", "D", "the device: cpu, cuda or cuda:N")
PROGRESS = Option("progress", bool, True, None, "whether long work shows a bar")
COMPUTING = [SEED, THREADS, DEVICE, PROGRESS]

INFERENCE = [*MODELLING, *COMPUTING, *READING]
"""The options of `infer`."""


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def takes[**Parameters, Result](
    *options: Option,
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Give a public function these options: in its signature, its docstring and its checks.

    Those that it does not name itself reach it through its `**` parameter. The docstring gets
    them at the end of its parameters, before `Returns`.
    """

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        added = [
            inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
            for option in options
            if option.name not in signature.parameters
        ]
        function.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
        entries = "".join(map(_entry, options))
        function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace(
            "\n\nReturns\n", f"{entries}\n\nReturns\n"
        )
        return checks_keywords(function)

    return decorate


def _entry(option: Option) -> str:
    kind = inspect.formatannotation(option.annotation).removesuffix(" | None")
    default = "optional" if option.default is None else f"default {option.default!r}"
    kind = {"Any": "path or object"}.get(kind, kind.replace(" | ", " or "))
    return f"\n{option.name} : {kind}, {default}\n    {option.help[0].upper()}{option.help[1:]}."
