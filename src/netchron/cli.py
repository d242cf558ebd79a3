"""The `netchron` command: each verb is the library function of the same name."""

import argparse
import inspect
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, NoReturn, get_args

import netchron
from netchron.core.errors import InputError
from netchron.core.startup import start_quickly
from netchron.verbs import VERBS
from netchron.verbs.command import Command
from netchron.verbs.options import COMPUTING, MODELLING, READING, Option, flag_of

COMMANDS: dict[str, Command] = {
    verb.replace("_", "-"): import_module(f"netchron.verbs.{verb}").COMMAND for verb in VERBS
}
GROUPS = (
    ("model", None, MODELLING),
    ("reading", "C is a column's name or number from 1", READING),
    ("computing", None, COMPUTING),
)


def run() -> None:
    """The whole process. `main` alone leaves the interpreter as it is."""
    if sys.argv[1:2] == ["workflow"]:
        # Its arguments are Snakemake's, which our parser must not see.
        from netchron.workflow import command

        command.main(sys.argv[2:])
    start_quickly(draws=any(COMMANDS[verb].draws for verb in sys.argv[1:2] if verb in COMMANDS))
    main()


def main(arguments: Sequence[str] | None = None) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("netchron").setLevel(logging.INFO)
    try:
        options = vars(_parser().parse_args(arguments))
        command = COMMANDS[options.pop("verb")]
        result = command.function(options.pop("edges"), **options)
        _conclude(command, options, result)
    except BrokenPipeError:
        # Python would fail once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)  # as a shell reports any program that a closed pipe has ended
    except (InputError, OSError) as error:
        print(f"netchron: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _conclude(command: Command, options: dict[str, Any], result: Any) -> None:
    written = [options.get(each.keyword) for each in command.arguments if each.writes]
    if command.show:
        with redirect_stdout(sys.stderr if "-" in written else sys.stdout):
            command.show(result)
            sys.stdout.flush()
    for path in written:
        if path not in (None, "-"):
            print(f"Wrote {path}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An option that is not given is not passed on, so the defaults are the library's own.
        super().__init__(argument_default=argparse.SUPPRESS, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="netchron", description=netchron.__doc__)
    parser.add_argument("--version", action="version", version=f"netchron {netchron.__version__}")
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="VERB")
    for name, command in COMMANDS.items():
        verb = verbs.add_parser(name, help=command.summary, description=command.summary)
        _add_options(verb, command)
    verbs.add_parser("workflow", help="run the Snakemake workflow in this folder")
    return parser


def _add_options(verb: argparse.ArgumentParser, command: Command) -> None:
    count = "+" if command.takes_several else None
    verb.add_argument("edges", metavar="EDGES", nargs=count, help=command.edges)
    for flags, metavar, words, kind, required, _ in command.arguments:
        needs: dict[str, Any] = {"required": required} if flags.startswith("-") else {}
        verb.add_argument(*flags.split(), metavar=metavar, help=words, type=kind, **needs)
    own = {argument.keyword for argument in command.arguments}
    shared = inspect.signature(command.function).parameters.keys() - own
    for title, description, options in GROUPS:
        group = verb.add_argument_group(title, description)
        for option in options:
            if option.name in shared:
                group.add_argument(flag_of(option.name), **_settings(option))


def _settings(option: Option) -> dict[str, Any]:
    """What argparse needs to know, from the option's type and default."""
    words = option.help.replace("%", "%%")
    types = set(get_args(option.annotation) or [option.annotation]) - {type(None)}
    if types == {bool}:
        action = "store_true" if option.default is False else argparse.BooleanOptionalAction
        return {"action": action, "help": words + " (default: on)" * bool(option.default)}
    if option.default is not None:
        words += f" (default: {option.default})"
    kind = types.pop() if types in ({int}, {float}) else str
    return {"type": kind, "metavar": option.metavar, "help": words}
