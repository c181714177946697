"""One board on screen: runs its RENDER phase, and adds the effects and figures around it."""

import math
from collections.abc import Sequence
from functools import partial

import arcade
from pyglet.math import Mat4

from game.board.timeline import Timeline
from game.components.board import Board, Hud, Occupancy, Streaks
from game.ecs.schedule import Slot
from game.ecs.tick import Tick
from game.rules.ruleset import Rules
from game.systems.phases import Phase
from game.systems.render import RenderSystem
from game.ui.audio import Audio
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view import hud
from game.ui.view.callouts import Callouts
from game.ui.view.effects import Effects
from game.ui.view.layout import BoardLayout, hold_box, next_box, slots_in
from game.ui.view.sounds import sounds_of
from game.ui.view.surface import CanvasSurface

DANGER_FROM = 0.78
"""The part of the board's height at which the warning starts."""


class Seat:
    def __init__(self, board: Timeline, canvas: Canvas, slot: int, audio: Audio | None) -> None:
        """`slot` is 1 or 2: what is cached for this board, and its dip, are kept apart by it."""
        self.board, self.canvas, self.slot, self.audio = board, canvas, slot, audio
        self.surface = CanvasSurface(canvas, slot)
        self.place: BoardLayout | None = None
        self.name = ""
        """Whose board it is, in a match."""
        self.note = ""
        """A line under the score."""
        self.extras: dict[str, str] = {}
        """Readouts that come from outside the board, such as a match's standings."""
        self.reset()
        board.sim.draw_with(RenderSystem(self.surface))

    def reset(self) -> None:
        """Forget the effects under way, as after a jump in time."""
        self._effects, self._callouts, self._warned = Effects(self.slot), Callouts(), False

    @property
    def size(self) -> tuple[int, int]:
        board = self.board.sim.one(Board)
        return board.width, board.height

    def hear(self, events: list[object], now: float) -> None:
        if events:
            self.board.attempt(partial(self._hear, events, now))

    def paint(self, look: Look, place: BoardLayout, now: float, *, versus: bool = False) -> None:
        """The board with the columns on either side of it."""

        def paint() -> None:
            canvas, sim = self.canvas, self.board.sim
            rules, k = sim.one(Rules), place.k
            state = place, rules.previews, rules.actions
            canvas.keep(
                (self.slot, "boxes"), state, partial(hud.paint_boxes, canvas, look, place, rules)
            )
            previews = slots_in(next_box(place, rules.previews), rules.previews, k)
            self.paint_board(look, place, now, previews, slots_in(hold_box(place), 1, k)[0])
            x, y = place.columns.x - 151 * k, place.columns.y - 13 * k
            canvas.text(self.name, x, y, 17 * k, look["accent"], bold=True, most=220 * k)
            hud.paint_meters(canvas, look, place, sim)
            hud.paint_figures(canvas, look, place, sim, self.note, versus)
            hud.paint_readouts(canvas, look, place, self.extras | sim.one(Hud).readouts)
            corner = place.columns.x - 19 * k, place.columns.y + 140 * k
            self._callouts.paint(canvas, look, corner, k, now)

        self.board.attempt(paint)

    def paint_board(
        self,
        look: Look,
        place: BoardLayout,
        now: float,
        previews: Sequence[Rect] = (),
        hold: Rect | None = None,
    ) -> None:
        canvas, surface, effects, sim = self.canvas, self.surface, self._effects, self.board.sim
        self.place = surface.place = place
        surface.look, surface.previews, surface.hold = look, previews, hold
        pulse = 1 if look.calm else round(0.75 + 0.25 * math.sin(sim.now / 9), 1)
        surface.danger = pulse if self._in_danger() else 0
        surface.greyed_rows = round(effects.swept(now) * (self.size[1] + place.headroom))
        surface.under_cells = partial(effects.paint_under, canvas, look, place, now)
        dip = 0 if look.calm else effects.dip(now)
        with canvas.pushed_down(self.slot, dip):
            for slot in sim.schedule.phases(Phase.RENDER):
                if slot.mod is None:
                    self.board.attempt(partial(self._render, slot))
                else:
                    canvas.draw_with_arcade(partial(self._render_mod, slot, place, dip))
            effects.paint_over(canvas, look, place, now)

    def paint_mods_callouts(self, look: Look, place: BoardLayout, now: float) -> None:
        """Over the field, for a window that has no callouts of its own."""
        corner = place.field.right - 12, place.field.y + 60
        self._callouts.paint(self.canvas, look, corner, 1, now, only_mods=True)

    def _hear(self, events: list[object], now: float) -> None:
        streaks = self.board.sim.one(Streaks)
        self._effects.hear(events, now)
        self._callouts.hear(events, streaks, now)
        sounds = dict(sounds_of(events, streaks.combo))
        warned, self._warned = self._warned, self._in_danger()
        if self._warned and not warned:
            sounds["warning"] = 0
        if self.audio:
            for name, semitones in sounds.items():
                self.audio.play(name, semitones)

    def _in_danger(self) -> bool:
        sim = self.board.sim
        return len(sim.one(Occupancy).rows) > DANGER_FROM * sim.one(Board).height and not sim.over

    def _render(self, slot: Slot) -> None:
        sim = self.board.sim
        sim.world.enter()
        if slot in sim.schedule.slots:  # Its mod may have been switched off in this very frame.
            sim.schedule.run(Tick(sim.now), [slot])

    def _render_mod(self, slot: Slot, place: BoardLayout, dip: float) -> None:
        """A mod draws with arcade, in cells from the board's lower left corner."""
        ctx, cell = arcade.get_window().ctx, place.cell
        width, height = (pixels / self.canvas.scale for pixels in self.canvas.pixels)
        left, top = -place.field.x / cell, (place.field.bottom + dip) / cell
        before = ctx.projection_matrix
        ctx.projection_matrix = Mat4.orthogonal_projection(
            left, left + width / cell, top - height / cell, top, -100, 100
        )
        self.board.attempt(partial(self._render, slot))
        ctx.projection_matrix = before
