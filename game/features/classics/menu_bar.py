"""A bar of drop-down menus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.dialog import Dialog
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Widget

HEIGHT = 38


@dataclass(frozen=True)
class MenuItem:
    id: str
    label: str
    action: Callable[[], object]
    enabled: bool = True
    chosen: bool | None = None


Menus = dict[str, tuple[str, list[MenuItem]]]
"""Maps each menu's id to its title and its items."""


def titles(canvas: Canvas, menus: Menus, choose: Callable[[str], object]) -> list[Widget]:
    widgets: list[Widget] = []
    x = 8.0
    for name, (title, _) in menus.items():
        rect = Rect(x, 3, canvas.measure(title, 16) + 28, HEIGHT - 6)
        widgets.append(Button(f"menu.{name}", rect, title, partial(choose, name), "bare"))
        x = rect.right + 2
    return widgets


def paint_bar(canvas: Canvas, look: Look) -> None:
    canvas.box(Rect(0, 0, canvas.area.w, HEIGHT), look["panel"])
    canvas.box(Rect(0, HEIGHT, canvas.area.w, 1), look["edge"])


class OpenMenu(Dialog):
    """A menu that has dropped down. It is a screen, so the game pauses while it is open."""

    def __init__(self, app: App, menus: Callable[[], Menus], name: str) -> None:
        super().__init__(app, "")
        self._menus = menus
        self._show(name)

    def _show(self, name: str) -> None:
        self._name = name
        self.form.focus = next((item.id for item in self._menus()[name][1] if item.enabled), None)

    def _titles(self) -> dict[str, Rect]:
        bar = titles(self.app.canvas, self._menus(), self._show)
        return {name: widget.rect for name, widget in zip(self._menus(), bar, strict=True)}

    @property
    def _sheet(self) -> Rect:
        return Rect(
            self._titles()[self._name].x, HEIGHT, 236, 12 + 36 * len(self._menus()[self._name][1])
        )

    def widgets(self) -> list[Widget]:
        rows = self._sheet.grown(-6)
        return [
            Button(
                item.id,
                rows.row(i, 36, 0),
                item.label,
                partial(self._choose, item),
                "bare",
                chosen=item.chosen,
                enabled=item.enabled,
            )
            for i, item in enumerate(self._menus()[self._name][1])
        ]

    def _choose(self, item: MenuItem) -> None:
        self.back()
        item.action()

    def press(self, press: Press) -> None:
        if press.menu_move in ("left", "right"):
            names = list(self._menus())
            self._show(
                names[
                    (names.index(self._name) + (1 if press.menu_move == "right" else -1))
                    % len(names)
                ]
            )
        elif press.name == "F10":
            self.back()
        else:
            super().press(press)

    def point(self, x: float, y: float) -> None:
        for name, rect in self._titles().items():
            if rect.holds(x, y) and name != self._name:
                self._show(name)
        super().point(x, y)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if self._sheet.holds(x, y):
            super().click(x, y, primary=primary)
        else:
            self.back()

    def interrupt(self) -> None:
        self.back()
        self.app.screens[-1].interrupt()

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        canvas.box(self._titles()[self._name], faded(look["accent"], 0.2), look.radius / 2)
        canvas.glow(self._sheet.grown(-4)._replace(y=HEIGHT + 6), faded(BLACK, 0.4), 22)
        canvas.box(self._sheet, look["panel"], look.radius / 2, look["edge"])
        self.form.paint(canvas, look)
