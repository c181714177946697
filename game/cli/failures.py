"""Says why a command has failed, where the user will see it."""

import os
import sys

import click

from game.ui.platforms import PLATFORM


def is_double_clicked() -> bool:
    """Whether what is written to stderr would be lost."""
    if sys.stderr is None:
        return True
    return hasattr(sys, "frozen") and not sys.argv[1:] and not sys.stderr.isatty()


def tell(message: str) -> None:
    click.echo(message, err=True)
    if is_double_clicked():
        PLATFORM.show_error(message)


def drop_unwritten_output() -> None:
    """Python would try to write it again as it exits, and print the error that follows."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
