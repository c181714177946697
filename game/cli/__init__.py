"""The `quadfall` command. Only the commands that draw import arcade."""

import click

from game.cli.config import config, list_files
from game.cli.mod import mod
from game.cli.play import play, show_title
from game.cli.replay import replay
from game.cli.sim import sim
from game.config.problems import BadInput
from game.language import speak
from game.modding.errors import ModError


class Command(click.Group):
    """Bad input ends with a message and status 1, never a traceback."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (BadInput, ModError) as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(
    cls=Command,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="quadfall", prog_name="Quadfall")
@click.pass_context
def main(context: click.Context) -> None:
    """Quadfall, a falling-block game. With no command, it opens the title screen."""
    speak("auto")
    if context.invoked_subcommand is None:
        show_title()


for command in (play, list_files, config, mod, replay, sim):
    main.add_command(command)
