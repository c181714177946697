"""One board on screen: runs its RENDER phase, with the scene's effects and figures around it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import arcade
from pyglet.math import Mat4

from game.board.simulation import Simulation
from game.components.board import Exchange, Garbage, Stats
from game.components.common import Offsets
from game.components.scene import (
    Appearance,
    Dissolve,
    Emitter,
    Flash,
    Moment,
    Sweep,
    Trail,
    Words,
)
from game.ecs.schedule import Slot
from game.match.scene import Scene
from game.modding.tick import BoardTick
from game.rules.attack import rows_due
from game.rules.ruleset import Rules
from game.systems.phases import Phase
from game.systems.render import Image, RenderSystem, anchored
from game.ui.app import App
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.paint.textures import Texture
from game.ui.view import effects, hud, meters, outside
from game.ui.view.anchored import lanes_for
from game.ui.view.arranging import Station
from game.ui.view.layout import BoardLayout, hold_box, next_box, slots_in
from game.ui.view.scoreboard import Name
from game.ui.view.surface import CanvasSurface
from game.ui.view.words import paint_words


class BoardView:
    def __init__(self, app: App, scene: Scene, seat: int) -> None:
        self.app, self.scene, self.seat, self.canvas = app, scene, seat, app.canvas
        self.surface = CanvasSurface(app.canvas, seat, self.texture_of)
        self.name = Name("")
        self._lanes: tuple[float, float] = (0, 0)
        self.place: BoardLayout | None = None
        self.failure: tuple[Exception, Callable[[], object]] | None = None
        """What a mod has made impossible to show, and a way to try it again."""
        self._drawn: Simulation | None = None

    @property
    def sim(self) -> Simulation:
        return self.scene.runner.boards[self.seat].sim

    @property
    def size(self) -> tuple[int, int]:
        rules = self.scene.runner.boards[self.seat].recording.settings.rules
        return rules.width, rules.height

    @property
    def spare_rows(self) -> int:
        """Return how much further than usual a new block pokes out above the board."""
        return 2 if self.sim.one(Rules).spawn_row == "higher" else 0

    @property
    def lanes(self) -> tuple[float, float]:
        """The room for mods' drawings. It never shrinks, so the board does not jump about."""
        if self.sim.mods:
            self.sim.world.enter()
            self._lanes = lanes_for(anchored(), self._lanes)
        return self._lanes

    def texture_of(self, image: Image) -> Texture | None:
        file = self.app.mod_files.find(self.sim.mods, image.mod, image.path)
        return self.canvas.textures.get(file, image.frame, image.frames) if file else None

    def attempt(self, job: Callable[[], object]) -> None:
        """Painting never changes the game, so a failure is only noted, for the runner to act on."""
        try:
            job()
        except Exception as error:
            if not self.sim.mods:
                raise
            self.failure = self.failure or (error, job)

    def paint_outside(self, look: Look, place: BoardLayout) -> None:
        """Before any board is painted."""
        canvas, scene, seat = self.canvas, self.scene, self.seat
        outside.paint_moments(canvas, look, place, scene.effects(Moment, seat), seat)
        outside.paint_shards(canvas, self._levelled(look), place, scene.effects(Sweep, seat), seat)

    def paint(self, look: Look, station: Station) -> None:
        """The board with all that is around it."""
        is_small = station.style == "small"
        self.attempt(partial(self._paint_small if is_small else self._paint_whole, look, station))

    def _paint_whole(self, look: Look, station: Station) -> None:
        canvas, scene, seat, place = self.canvas, self.scene, self.seat, station.place
        rules, k = self.sim.one(Rules), place.k
        boxes = partial(hud.paint_boxes, canvas, look, place, rules)
        canvas.keep((seat, "boxes"), (place, rules.previews, rules.actions), boxes)
        previews = slots_in(next_box(place, rules.previews), rules.previews, k)
        self.paint_board(look, place, previews, slots_in(hold_box(place), 1, k)[0])
        self._paint_meters(look, station)
        figures = scene.figures(seat, *hud.SPOTS)
        hud.paint_figures(canvas, self._levelled(look), station, figures, rules.previews)
        is_on_left = station.words.x < place.frame.x
        words = scene.effects(Words, seat)
        paint_words(canvas, look, station.words, words, "right" if is_on_left else "left")

    def _paint_small(self, look: Look, station: Station) -> None:
        self.paint_board(look, station.place)
        self._paint_meters(look, station)
        main = self.scene.figures(self.seat, "main")
        hud.paint_caption(self.canvas, look, station.place, self.name.text, main)

    def _paint_meters(self, look: Look, station: Station) -> None:
        canvas, place, waiting = self.canvas, station.place, self.sim.one(Garbage).waiting
        if (progress := self.scene.of_seat(self.seat, Appearance).progress) is not None:
            lit = round(progress * meters.SEGMENTS)
            paint = partial(meters.paint_progress, canvas, look, place, lit)
            canvas.keep((self.seat, "progress"), (place, lit), paint)
        elif self.scene.runner.rules.kind != "solo":
            meters.paint_track(canvas, look, place)
        if waiting:
            sim = self.sim
            due = rows_due(sim.one(Rules).attack, sum(waiting), sim.one(Exchange).arrivals, sim.now)
            meters.paint_garbage(canvas, look, place, waiting, due, tags=station.style == "duel")

    def _levelled(self, look: Look) -> Look:
        return look.at_level(self.sim.one(Stats).level) if look.theme.level_colours else look

    def paint_board(
        self,
        look: Look,
        place: BoardLayout,
        previews: Sequence[Rect] = (),
        hold: Rect | None = None,
    ) -> None:
        canvas, surface, scene, sim = self.canvas, self.surface, self.scene, self.sim
        look = self._levelled(look)
        if sim is not self._drawn:
            self._drawn = sim
            sim.draw_with(RenderSystem(surface))
        appearance = scene.of_seat(self.seat, Appearance)
        self.place = surface.place = place
        surface.look, surface.previews, surface.hold = look, previews, hold
        pulse = round(1 - 0.12 * look.strength * (1 + math.sin(sim.now / 9)), 1)
        surface.danger = pulse if appearance.warning else 0
        surface.greyed_rows = round(appearance.greyed * (self.size[1] + place.headroom))
        trails = scene.effects(Trail, self.seat)
        surface.under_cells = partial(effects.paint_trails, canvas, look, place, trails)
        group = self.seat + 1 if self.seat < 2 else 0  # The canvas can bounce two boards.
        bounce = appearance.bounce * look.strength if group else 0
        with canvas.pushed_down(group, bounce):
            for slot in sim.schedule.phases(Phase.RENDER):
                if slot.mod is None:
                    self.attempt(partial(self._render, slot))
                else:
                    canvas.draw_with_arcade(partial(self._render_mod, slot, place, bounce))
            effects.paint_dissolves(canvas, look, place, scene.effects(Dissolve, self.seat))
            effects.paint_sweeps(canvas, look, place, scene.effects(Sweep, self.seat))
            effects.paint_flashes(canvas, look, place, scene.effects(Flash, self.seat))
            effects.paint_emitters(
                canvas, look, place, scene.effects(Emitter, self.seat), self.seat
            )

    def paint_mods_callouts(self, look: Look, place: BoardLayout) -> None:
        """Over the field, for a window that has no callouts of its own."""
        lines = [line for line in self.scene.effects(Words, self.seat) if line[0].from_mod]
        area = place.field.grown(-12)
        paint_words(self.canvas, look, area._replace(y=area.y + 48), lines, "right")

    def paint_hint(self, look: Look, cells: Offsets, *, hold: bool) -> None:
        for x, y in cells:
            self.surface.outline(x, y, look["text"])
        if hold and self.surface.hold:
            self.canvas.box(self.surface.hold.grown(-3), None, 8, look["text"], 2)

    def paint_banner(self, look: Look, *spots: str) -> None:
        for figure in self.scene.figures(self.seat, *spots):
            if self.place:
                hud.paint_banner(self.canvas, look, self.place, figure)

    def _render(self, slot: Slot) -> None:
        sim = self.sim
        sim.world.enter()
        sim.schedule.run(BoardTick(sim.now), [slot])

    def _render_mod(self, slot: Slot, place: BoardLayout, bounce: float) -> None:
        """A mod draws with arcade, in cells from the board's lower left corner."""
        ctx, cell = arcade.get_window().ctx, place.cell
        width, height = (pixels / self.canvas.scale for pixels in self.canvas.pixels)
        left, top = -place.field.x / cell, (place.field.bottom + bounce) / cell
        with _state_restored(ctx):
            ctx.projection_matrix = Mat4.orthogonal_projection(
                left, left + width / cell, top - height / cell, top, -100, 100
            )
            self.attempt(partial(self._render, slot))


@contextmanager
def _state_restored(ctx: arcade.ArcadeContext) -> Iterator[None]:
    """A camera or a framebuffer that one mod uses must not move what is drawn after it."""
    target, camera = ctx.active_framebuffer, ctx.current_camera
    before = target.viewport, target.scissor, ctx.projection_matrix, ctx.view_matrix
    try:
        yield
    finally:
        target.use()
        target.viewport, target.scissor, ctx.projection_matrix, ctx.view_matrix = before
        ctx.current_camera = camera
        ctx.enable_only(ctx.BLEND)
