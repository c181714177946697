"""One board on screen: runs its RENDER phase, with the scene's effects and figures around it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import arcade
from pyglet.math import Mat4

from game.board.simulation import Simulation
from game.components.board import Garbage
from game.components.common import Offsets
from game.components.scene import Appearance, Emitter, Flash, Trail, Words
from game.ecs.schedule import Slot
from game.match.scene import Scene
from game.modding.tick import BoardTick
from game.rules.ruleset import Rules
from game.systems.phases import Phase
from game.systems.render import Image, RenderSystem, anchored
from game.ui.app import App
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.paint.textures import Texture
from game.ui.view import effects, hud
from game.ui.view.anchored import lanes_for
from game.ui.view.layout import BoardLayout, hold_box, next_box, slots_in
from game.ui.view.surface import CanvasSurface


class BoardView:
    def __init__(self, app: App, scene: Scene, seat: int) -> None:
        self.app, self.scene, self.seat, self.canvas = app, scene, seat, app.canvas
        self.surface = CanvasSurface(app.canvas, seat, self.texture_of)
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

    def paint(self, look: Look, place: BoardLayout) -> None:
        """The board with the columns on either side of it."""

        def paint() -> None:
            canvas, scene, seat = self.canvas, self.scene, self.seat
            rules, k = self.sim.one(Rules), place.k
            boxes = partial(hud.paint_boxes, canvas, look, place, rules)
            canvas.keep((seat, "boxes"), (place, rules.previews, rules.actions), boxes)
            previews = slots_in(next_box(place, rules.previews), rules.previews, k)
            self.paint_board(look, place, previews, slots_in(hold_box(place), 1, k)[0])

            progress = scene.of_seat(seat, Appearance).progress
            hud.paint_meters(canvas, look, place, progress, self.sim.one(Garbage).waiting)
            hud.paint_figures(canvas, look, place, scene.figures(seat, *hud.SPOTS))
            corner = place.columns.x - 19 * k, place.columns.y + 140 * k
            effects.paint_words(canvas, look, corner, k, scene.effects(Words, seat))

        self.attempt(paint)

    def paint_small(self, look: Look, place: BoardLayout) -> None:
        """With only its name and its garbage, where there is no room for more."""

        def paint() -> None:
            self.paint_board(look, place)
            hud.paint_meters(self.canvas, look, place, None, self.sim.one(Garbage).waiting)
            hud.paint_caption(
                self.canvas, look, place, self.scene.figures(self.seat, "name", "main")
            )

        self.attempt(paint)

    def paint_board(
        self,
        look: Look,
        place: BoardLayout,
        previews: Sequence[Rect] = (),
        hold: Rect | None = None,
    ) -> None:
        canvas, surface, scene, sim = self.canvas, self.surface, self.scene, self.sim
        if sim is not self._drawn:
            self._drawn = sim
            sim.draw_with(RenderSystem(surface))
        appearance = scene.of_seat(self.seat, Appearance)
        self.place = surface.place = place
        surface.look, surface.previews, surface.hold = look, previews, hold
        pulse = 1 if look.calm else round(0.75 + 0.25 * math.sin(sim.now / 9), 1)
        surface.danger = pulse if appearance.warning else 0
        surface.greyed_rows = round(appearance.greyed * (self.size[1] + place.headroom))
        trails = scene.effects(Trail, self.seat)
        surface.under_cells = partial(effects.paint_trails, canvas, look, place, trails)
        group = self.seat + 1 if self.seat < 2 else 0  # The canvas can bounce two boards.
        bounce = appearance.bounce if group and not look.calm else 0
        with canvas.pushed_down(group, bounce):
            for slot in sim.schedule.phases(Phase.RENDER):
                if slot.mod is None:
                    self.attempt(partial(self._render, slot))
                else:
                    canvas.draw_with_arcade(partial(self._render_mod, slot, place, bounce))
            effects.paint_flashes(canvas, look, place, scene.effects(Flash, self.seat))
            effects.paint_emitters(
                canvas, look, place, scene.effects(Emitter, self.seat), self.seat
            )

    def paint_mods_callouts(self, look: Look, place: BoardLayout) -> None:
        """Over the field, for a window that has no callouts of its own."""
        lines = [line for line in self.scene.effects(Words, self.seat) if line[0].from_mod]
        effects.paint_words(
            self.canvas, look, (place.field.right - 12, place.field.y + 60), 1, lines
        )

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
