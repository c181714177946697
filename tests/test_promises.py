"""What a release has offered keeps working."""

import dataclasses
import inspect
import re

import click
import gymnasium

from game import api, gym
from game.cli import main
from game.config.keys import Keys
from game.config.library import KINDS, Library
from game.ecs.streams import Stream
from game.modding.finder import installed_mods
from tests.helpers import ROOT

PROMISED = {
    line for line in (ROOT / "tests/public.txt").read_text().splitlines() if line[:1] not in "#"
}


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
    yield f"gym {gymnasium.spec('Quadfall-v0').id}"
    for member in ("__init__", "reset", "step", "action_masks", "render", "close"):
        yield from parameters(f"gym QuadfallEnv.{member}", getattr(gym.QuadfallEnv, member))
    yield from commands(main, "quadfall")
    yield from (f"id {kind} {name}" for kind in KINDS for name in Library().files(kind))
    yield from (f"id mods {name}" for name in installed_mods())
    yield from (f"id actions {name}" for name in Keys.model_fields)


def test_everything_promised_is_still_there():
    assert PROMISED - set(offered()) == set()


def test_nothing_becomes_public_unlisted_or_undocumented():
    assert {
        line for line in offered() if line.startswith(("api", "command", "gym", "id"))
    } <= PROMISED
    assert set(api.__all__) <= set(re.findall(r"\w+", (ROOT / "docs/api.md").read_text("utf-8")))
