"""The `quadfall` command. Only the commands that draw import arcade."""

import os
import sys
import traceback
from typing import Any

import click

from game.base.language import speak, system_languages, tr
from game.base.paths import write_log
from game.cli.config import config, list_files
from game.cli.failures import drop_unwritten_output, is_double_clicked, tell
from game.cli.mod import mod
from game.cli.options import lang_option, size_option
from game.cli.play import play, show_title
from game.cli.replay import replay
from game.cli.sim import sim
from game.config.problems import BadInput
from game.modding.errors import ModError
from game.ui.platforms import PLATFORM


class MainGroup(click.Group):
    """Bad input, or output that cannot be written, ends with a message and status 1."""

    def main(self, *args: Any, **options: Any) -> Any:
        if language := is_double_clicked() and PLATFORM.language():
            os.environ.setdefault("LANGUAGE", language)
        try:
            return super().main(*args, **options)
        except (BadInput, ModError) as error:
            tell(str(error))
        except OSError as error:
            drop_unwritten_output()
            tell(": ".join(map(str, filter(None, [error.filename, error.strerror or error]))))
        except Exception as error:
            if not is_double_clicked():
                raise
            log = write_log(traceback.format_exc())
            tell(tr("Quadfall has stopped: {reason}. See {file}", reason=repr(error), file=log))
        sys.exit(1)


@click.group(
    cls=MainGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="quadfall", prog_name="Quadfall")
@lang_option
@size_option
@click.pass_context
def main(context: click.Context, lang: str | None, size: tuple[int, int] | None) -> None:
    """Quadfall, a falling-block game. With no command, it opens the home screen."""
    speak(lang or system_languages()[-1])  # Until a command has read config.toml.
    if context.invoked_subcommand is None:
        show_title()


for command in (play, list_files, config, mod, replay, sim):
    main.add_command(command)
