"""The colour picker, and a card of text."""

import colorsys
from functools import partial

from PIL import ImageColor

from game.base.language import tr
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Swatch, TextBox, Widget

COLUMNS = 12
_SHADES = (
    (0.88, 0.9),
    (0.72, 0.9),
    (0.56, 0.85),
    (0.38, 0.7),
    (0.19, 0.45),
)  # lightness, saturation


def _swatches() -> list[str]:
    colours = [
        colorsys.hls_to_rgb(hue / COLUMNS, *shade) for shade in _SHADES for hue in range(COLUMNS)
    ]
    colours += [(1 - step / (COLUMNS - 1),) * 3 for step in range(COLUMNS)]
    return ["#" + "".join(f"{round(255 * part):02x}" for part in colour) for colour in colours]


class ColourPicker(Dialog):
    """Sets one of the theme's colours for the ruleset being played. A choice shows at once."""

    def __init__(self, app: App, heading: str, name: str) -> None:
        super().__init__(app, "done")
        self.heading, self.name = heading, name
        self._before = self._chosen()

    def _chosen(self) -> str | None:
        own = self.app.config.ruleset.get(self.app.settings.ruleset_id, {}).get("colours")
        return own.get(self.name) if isinstance(own, dict) else None

    def back(self) -> None:
        if self._chosen() != self._before:
            self._set(self._before)
        super().back()

    @property
    def _card(self) -> Rect:
        area = self.app.canvas.area  # To the right, so that the board can be seen changing.
        return area.centred(540, 420)._replace(x=min(area.cx + 56, area.right - 552))

    def widgets(self) -> list[Widget]:
        card, current = self._card, "#{:02x}{:02x}{:02x}".format(*self.look[self.name])
        widgets: list[Widget] = []
        for index, colour in enumerate(_swatches()):
            row, column = divmod(index, COLUMNS)
            rect = Rect(card.x + 33 + 40 * column, card.y + 86 + 40 * row, 34, 34)
            widgets.append(
                Swatch(
                    colour, rect, self.look[colour], partial(self._set, colour), colour == current
                )
            )
        typed, usual, cancel, done = Rect(card.x + 33, card.bottom - 76, card.w - 66, 44).columns(
            4, 8
        )
        return [
            *widgets,
            TextBox("typed", typed, current, self._enter),
            Button("usual", usual, tr("Default"), partial(self._set, None)),
            Button("cancel", cancel, tr("Cancel"), self.back),
            Button("done", done, tr("OK"), self.app.close_screen, "primary"),
        ]

    def _enter(self, text: str) -> None:
        try:
            ImageColor.getrgb(text.strip())
        except ValueError:
            self.app.notices.post(
                "colour", self.heading, [tr("use #rgb, #rrggbb or a colour's name")], "bad"
            )
        else:
            self._set(text.strip())

    def _set(self, colour: str | None) -> None:
        self.app.save({("ruleset", self.app.settings.ruleset_id, "colours", self.name): colour})

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas, self._card, self.heading, dim=False)


class TextDialog(Dialog):
    def __init__(self, app: App, heading: str, paragraphs: list[str]) -> None:
        super().__init__(app, "done")
        self.heading, self.paragraphs = heading, paragraphs

    @property
    def _lines(self) -> list[str]:
        return [line for text in self.paragraphs for line in self.app.canvas.wrap(text, 17, 470)]

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(540, 176 + 26 * len(self._lines))

    def widgets(self) -> list[Widget]:
        card = self._card
        return [
            Button(
                "done",
                Rect(card.cx - 75, card.bottom - 70, 150, 44),
                tr("OK"),
                self.back,
                "primary",
            )
        ]

    def paint(self, canvas: Canvas) -> None:
        card = self._card
        self.paint_card(canvas, card, self.heading)
        for row, line in enumerate(self._lines[: int(card.h - 176) // 26]):
            canvas.text(line, card.x + 35, card.y + 98 + 26 * row, 17, self.look["text"])
