"""`quadfall serve` and `quadfall join`."""

import logging
from typing import TYPE_CHECKING

import click

from game.cli.options import config_file, given, lang_option, size_option, users_library
from game.config.reference import write_first_config
from game.config.resolving import resolve
from game.net.addresses import PORT, Address, address_from
from game.ui.launch import run

if TYPE_CHECKING:
    from game.ui.app import App


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 is all.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, help="7420; 0 picks one.")
@click.option("--mod", "mods", metavar="NAME", multiple=True, help="One that rooms may use.")
def serve(host: str, port: int, mods: tuple[str, ...]) -> None:
    """Hold rooms for online play. It needs no display."""
    from game.net.server.games import Games
    from game.net.server.listening import listen

    def ready(port: int) -> None:
        click.echo(Address(host, port).url.removesuffix("/"))

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    listen(Games(mods), host, port, ready)


@click.command()
@click.argument("address")
@click.option("--name", help="What other players see.")
@click.option("--watch", is_flag=True, help="Only watch.")
@lang_option
@size_option
def join(address: str, name: str | None, watch: bool, **_: object) -> None:
    """Go straight into the room at ADDRESS: [ws[s]://]HOST[:PORT][/ROOM]."""
    room, library = address_from(address), users_library()
    settings = resolve(library)
    write_first_config(config_file())

    def begin(app: "App") -> None:
        from game.ui.online.room import RoomScreen

        app.open(RoomScreen(app, room, name or app.config.online.name, watch=watch))

    run(library, settings, given("size"), begin)
