"""Turns what a mod has sent back into an event, in the world where it arrives."""

import json
from collections.abc import Iterable

from game.components.events import Callout, Sound
from game.components.inputs import Message
from game.modding.mod import LoadedMod
from game.toolkit.plain import event_from

ALWAYS_SENDABLE: tuple[type, ...] = (Callout, Sound)


def event_of(message: Message, mods: Iterable[LoadedMod]) -> object | None:
    """Return the event, or None if its class belongs to a mod that is not running."""
    own = (mod.events[message.kind] for mod in mods if message.kind in mod.events)
    built_in = (kind for kind in ALWAYS_SENDABLE if kind.__name__ == message.kind)
    kind = next(own, None) or next(built_in, None)
    return event_from(kind, json.loads(message.values)) if kind else None
