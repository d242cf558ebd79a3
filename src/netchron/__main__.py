import sys

from netchron.cli import main
from netchron.startup import start_quickly


def run() -> None:
    if sys.argv[1:2] == ["workflow"]:
        # Its arguments are Snakemake's, which our parser must not see.
        from netchron.workflow import command

        command.main(sys.argv[2:])
    start_quickly(draws=sys.argv[1:2] == ["growth"])
    main()


if __name__ == "__main__":
    run()
