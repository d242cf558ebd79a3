"""docs/reference.md is made from the docstrings. `python tests/test_reference.py` writes it."""

import inspect
import re
from functools import cached_property
from pathlib import Path

import netchron

REFERENCE = Path(__file__).parents[1] / "docs/reference.md"
OPENING = """# Python reference

This page lists everything that `import netchron` offers. It is made from the docstrings, so
`help(netchron.infer)` and its like show the same text. [Usage](usage.md) explains the results,
and [Input](input.md) what can be read."""
INTERNAL = "netchron's own"


def sections(thing):
    """The docstring's parts by their headings. What comes before the first has none."""
    parts = re.split(r"^(\w[\w ]*)\n-+\n", inspect.getdoc(thing), flags=re.M)
    return dict(zip(["", *parts[1::2]], map(str.strip, parts[::2]), strict=True))


def entries(text):
    """Each entry's name, its type, and the lines that are indented under those."""
    for head, body in re.findall(r"^(\S.*)((?:\n .*)*)", text, flags=re.M):
        name, _, kind = head.rpartition(" : ")
        yield name, kind, " ".join(body.split())


def escaped(text):
    return text.replace("|", r"\|")


def parameters(text, shared):
    own = [entry for entry in entries(text) if entry not in shared]
    rows = [f"| `{name}` | {escaped(kind)} | {escaped(words)} |" for name, kind, words in own]
    if rows:
        yield "\n".join(["| Parameter | Type | Meaning |", "|---|---|---|", *rows])
    if names := [f"`{entry[0]}`" for entry in entries(text) if entry in shared]:
        yield f"These parameters are as in [`infer`](#netchroninfer): {', '.join(names)}."


def call(name, function, shared):
    """How it is called. The options that it shares with `infer` are left out."""
    listed = inspect.signature(function).parameters.values()
    own = [each.replace(annotation=each.empty) for each in listed if each.name != "self"]
    shown = [each for each in own if each.name not in shared or each.kind != each.KEYWORD_ONLY]
    rest = [inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD)] * (shown != own)
    return f"`{name}{inspect.Signature(shown + rest)}`"


def describe(name, thing, level):
    options = set(entries(sections(netchron.infer)["Parameters"]))
    parts = sections(thing)
    yield f"{'#' * level} {name}"
    if inspect.isfunction(thing):
        shared = options & set(entries(parts.get("Parameters", "")))
        yield call(name, thing, {entry[0] for entry in shared})
    for heading, text in parts.items():
        if heading == "Parameters":
            yield from parameters(text, set() if thing is netchron.infer else options)
        elif heading == "Examples":
            yield f"```pycon\n{text}\n```"
        elif heading:
            for label, kind, words in entries(text):
                yield f"**{heading}:** {f'`{label}`, ' if label else ''}{kind}. {words}".strip()
        else:
            yield text


def members(owner):
    for name, member in vars(owner).items():
        is_offered = inspect.isfunction(member) or isinstance(member, property | cached_property)
        if is_offered and name[0] != "_" and INTERNAL not in " ".join(member.__doc__.split()):
            yield name, member


def reference():
    names = sorted(netchron.__all__, key=lambda name: (name != "infer", name != "History"))
    links = (f"[`{name}`](#netchron{name.lower()})" for name in names)
    blocks = [OPENING, " · ".join(links)]
    for name in names:
        blocks += describe(f"netchron.{name}", thing := getattr(netchron, name), 2)
        for own, member in members(thing) if inspect.isclass(thing) else ():
            blocks += describe(f"{name}.{own}", member, 3)
    return "\n\n".join(blocks) + "\n"


def test_the_reference_is_current():
    assert REFERENCE.read_text("utf-8") == reference(), "run `python tests/test_reference.py`"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
