"""Options that several commands take."""

import re
from pathlib import Path

import click

from game.config.library import Library
from game.paths import user_folder

ruleset_option = click.option(
    "--ruleset", metavar="NAME", default="guideline", help="See `quadfall list`."
)
mode_option = click.option("--mode", metavar="NAME", help="The ruleset's own if left out.")
mod_option = click.option(
    "--mod", "mods", metavar="NAME|PATH", multiple=True, help="A mod; may be repeated."
)


def _size(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×X]\s*(\d{1,5})\s*", text)
    if not (found and 320 <= int(found[1]) <= 8192 and 180 <= int(found[2]) <= 8192):
        raise click.BadParameter("use WIDTHxHEIGHT, from 320x180 to 8192x8192")
    return int(found[1]), int(found[2])


size_option = click.option(
    "--size", metavar="WxH", callback=_size, help="In pixels, such as 1280x720."
)


def config_file() -> Path:
    return user_folder() / "config.toml"


def users_library() -> Library:
    return Library(config_file())
