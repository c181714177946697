"""Paints what is on a board, by running that board's own RENDER phase."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import arcade
import esper
from pyglet.math import Mat4

from game.components.board import Board
from game.components.scene import Appearance, Trail
from game.ecs.schedule import Slot
from game.systems.phases import Phase
from game.systems.render import Painting
from game.ui.view.effects import paint_trails
from game.ui.view.frame import Frame, ShownBoard
from game.ui.view.surface import CanvasSurface


class CellPainter(esper.Processor):
    def process(self, frame: Frame) -> None:
        for board in frame.boards:
            with board.bouncing():
                for slot in board.sim.schedule.phases(Phase.RENDER):
                    if slot.mod is None:
                        frame.attempt(board.seat, partial(_render_built_in, board, slot))
                    else:
                        frame.canvas.draw_with_arcade(partial(_render_mod, frame, board, slot))


def _render_built_in(board: ShownBoard, slot: Slot) -> None:
    appearance = board.one(Appearance)
    look = board.cell_look
    surface = board.one(CanvasSurface)
    surface.look = look
    surface.place = board.place
    surface.previews = board.placed.previews
    surface.hold = board.placed.hold
    pulse = round(1 - 0.12 * look.strength * (1 + math.sin(board.sim.now / 9)), 1)
    surface.danger = pulse if appearance.warning else 0
    rows = board.sim.one(Board).height + board.place.headroom
    surface.greyed_rows = round(appearance.greyed * rows)
    # Trails go between the field and the cells. One system draws both, so the surface calls this
    # function between the two.
    trails = board.effects(Trail)
    surface.under_cells = partial(paint_trails, board.canvas, look, board.place, trails)
    board.sim.render(slot, Painting(surface))


def _render_mod(frame: Frame, board: ShownBoard, slot: Slot) -> None:
    """Run a mod's RENDER system. It draws with arcade, in cells from the board's lower left."""
    ctx = arcade.get_window().ctx
    cell = board.place.cell
    width, height = (pixels / frame.canvas.scale for pixels in frame.canvas.pixels)
    left = -board.place.field.x / cell
    top = (board.place.field.bottom + board.bounce) / cell
    with _state_restored(ctx):
        ctx.projection_matrix = Mat4.orthogonal_projection(
            left, left + width / cell, top - height / cell, top, -100, 100
        )
        frame.attempt(board.seat, partial(board.sim.render, slot))


@contextmanager
def _state_restored(ctx: arcade.ArcadeContext) -> Iterator[None]:
    """Restore the camera and framebuffer afterwards, so a mod cannot move what is drawn next."""
    target = ctx.active_framebuffer
    camera = ctx.current_camera
    before = target.viewport, target.scissor, ctx.projection_matrix, ctx.view_matrix
    try:
        yield
    finally:
        target.use()
        target.viewport, target.scissor, ctx.projection_matrix, ctx.view_matrix = before
        ctx.current_camera = camera
        ctx.enable_only(ctx.BLEND)
