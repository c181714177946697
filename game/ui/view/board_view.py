"""One board on screen: where it is, and what a screen may paint over it."""

from game.components.common import Offsets
from game.components.sprites import Image
from game.engine.board.simulation import Simulation
from game.engine.match.scene import Scene
from game.rules.ruleset import Rules
from game.ui.app import App
from game.ui.paint.drawings import paint_outline
from game.ui.paint.look import Look, Rgba
from game.ui.paint.textures import Texture
from game.ui.view.anchored import lanes_for
from game.ui.view.frame import Name, Placed, transform_of
from game.ui.view.layout import BoardLayout
from game.ui.view.surface import CanvasSurface


class BoardView:
    def __init__(self, app: App, scene: Scene, seat: int, frame_colour: str) -> None:
        self.app = app
        self.scene = scene
        self.seat = seat
        self.lanes: tuple[float, float] = (0, 0)
        """The cells that mods' drawings need on the left and on the right."""
        self._placed: Placed | None = None
        surface = CanvasSurface(app.canvas, seat, self.texture_of)
        surface.frame_colour = frame_colour
        scene.put(surface, seat)
        self.set_name(Name(""))

    @property
    def sim(self) -> Simulation:
        return self.scene.runner.timelines[self.seat].sim

    @property
    def size(self) -> tuple[int, int]:
        rules = self.scene.runner.timelines[self.seat].recording.settings.rules
        return rules.width, rules.height

    @property
    def spare_rows(self) -> int:
        """Return how much further than usual a new block pokes out above the board."""
        return 2 if self.sim.one(Rules).spawn_row == "higher" else 0

    @property
    def place(self) -> BoardLayout | None:
        """Return where the board is, or None if it has not been laid out yet."""
        return self._placed.place if self._placed else None

    def put(self, placed: Placed) -> None:
        if placed != self._placed:
            self._placed = placed
            self.scene.put(placed, self.seat)

    def set_name(self, name: Name) -> None:
        self.scene.put(name, self.seat)

    def widen_lanes(self) -> None:
        """Make room for what mods now draw. Lanes never shrink, so the board does not jump."""
        if self.sim.mods or self.scene.mods.running:
            drawings = self.sim.drawings() + self.scene.drawings(self.seat)
            self.lanes = lanes_for(drawings, self.lanes)

    def cell_under(self, look: Look, x: float, y: float) -> tuple[int, int] | None:
        """Return the (x, y) of the cell that is seen at this point. It may be off the board."""
        if not self.place:
            return None
        return self.place.coordinates(*transform_of(self.scene, self.seat, look).undone(x, y))

    def texture_of(self, image: Image) -> Texture | None:
        file = self.app.mod_files.find(self.sim.mods + self.scene.own_mods, image.mod, image.path)
        return self.app.canvas.textures.get(file, image.frame, image.frames) if file else None

    def paint_outline(self, look: Look, x: int, y: int, colour: Rgba) -> None:
        if self.place:
            paint_outline(self.app.canvas, look, self.place.cell_at(x, y), colour)

    def paint_hint(self, look: Look, cells: Offsets, *, hold: bool) -> None:
        for x, y in cells:
            self.paint_outline(look, x, y, look["text"])
        if hold and self._placed and self._placed.hold:
            self.app.canvas.box(self._placed.hold.grown(-3), None, 8, look["text"], 2)
