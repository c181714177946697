"""Gives `mod check` a hidden window in which to run a mod's RENDER systems."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from game.ui.launch import quietly
from game.ui.platforms import PLATFORM


@contextmanager
def somewhere_to_draw() -> Iterator[bool]:
    """Try to open a hidden window, and yield whether that worked.

    Without a window, arcade's `draw_` functions only check their arguments.
    """
    with ExitStack() as stack:
        with quietly():
            PLATFORM.load_libraries()
            import arcade

            try:
                stack.callback(arcade.Window(64, 64, visible=False, antialiasing=False).close)
                has_window = True
            except Exception:
                has_window = False
        for name in (
            () if has_window else [name for name in dir(arcade) if name.startswith("draw_")]
        ):
            stack.callback(setattr, arcade, name, real := getattr(arcade, name))
            setattr(arcade, name, inspect.signature(real).bind)
        yield has_window
