"""What a release has offered keeps working, and what it has stored keeps opening."""

import dataclasses
import inspect
import re
import shutil

import click
import pytest

from game import api
from game.cli import main
from game.config.keys import Keys
from game.config.library import KINDS, Library
from game.config.resolving import resolve
from game.config.settings import Request
from game.ecs.streams import Stream
from game.modding.finding import installed_mods
from game.storage.archive import Archive
from game.storage.records import category_of
from tests.helpers import ROOT, run

PROMISED = {
    line for line in (ROOT / "tests/public.txt").read_text().splitlines() if line[:1] not in "#"
}
RELEASES = sorted(path for path in (ROOT / "tests/compat").iterdir() if path.is_dir())


def parameters(name, function):
    """A line for each, so that adding one breaks no line."""
    for place, (key, given) in enumerate(inspect.signature(function).parameters.items()):
        where = "by name" if given.kind is given.KEYWORD_ONLY else f"#{place}"
        default = "" if given.default is given.empty else f" = {given.default!r}"
        yield f"{name}({where} {key}{default})"


def commands(command, name):
    yield f"command {name}"
    for parameter in command.params:
        yield f"command {name} {parameter.opts[0]}"
    if isinstance(command, click.Group):
        for word, inner in command.commands.items():
            yield from commands(inner, f"{name} {word}")


def members_of(item):
    ours = [kind for kind in getattr(item, "__mro__", ()) if kind.__module__.startswith("game.")]
    return [name for kind in ours for name in vars(kind)]


def offered():
    for name in api.__all__:
        yield f"api {name}"
    for name, item in [*((name, getattr(api, name)) for name in api.__all__), ("Stream", Stream)]:
        if callable(item) and item not in (api.Phase, api.Intents):
            yield from parameters(f"call {name}", item)
        fields = (
            [field.name for field in dataclasses.fields(item)]
            if dataclasses.is_dataclass(item)
            else []
        )
        own = list(api.Phase.__members__) if item is api.Phase else members_of(item)
        for member in {*fields, *(key for key in own if not key.startswith("_"))}:
            yield f"member {name}.{member}"
            if inspect.isfunction(method := getattr(item, member, None)):
                yield from parameters(f"call {name}.{member}", method)
    yield from commands(main, "quadfall")
    yield from (f"id {kind} {name}" for kind in KINDS for name in Library().files(kind))
    yield from (f"id mods {name}" for name in installed_mods())
    yield from (f"id actions {name}" for name in Keys.model_fields)


def test_everything_promised_is_still_there():
    assert PROMISED - set(offered()) == set()


def test_nothing_becomes_public_unlisted_or_undocumented():
    assert {line for line in offered() if line.startswith(("api", "command", "id"))} <= PROMISED
    assert set(api.__all__) <= set(re.findall(r"\w+", (ROOT / "docs/api.md").read_text("utf-8")))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_what_a_release_stored_still_opens_and_plays_the_same(release, home):
    shutil.copytree(release, home, dirs_exist_ok=True)
    assert run("config", "check").stderr == run("mod", "check", "bombs1").stderr == ""
    replays = sorted(home.rglob("*.qfr"))
    assert len(replays) == 12
    for replay in replays:
        assert run("replay", "verify", replay).exit_code == 0, replay.name

    settings = resolve(Library(home / "config.toml"), Request("corners", "minefield"))
    assert (settings.config.handling.das_ms, settings.theme.cells) == (120, "bevel")
    assert sorted(settings.ruleset.blocks) == list("IJLOTVZ")
    archive = Archive(home)
    assert sum(map(len, archive.results().values())) == 11
    assert category_of(settings, settings.board, ["person"]) in archive.results()
    assert archive.troubles.take() == []
