"""A list of settings that scrolls. The row that has the focus opens, to show its help."""

from game.base.language import tr
from game.config.controls.setting import Setting
from game.ui.app import App
from game.ui.options.editing import row_for
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import DETAIL, FINE_PRINT, write
from game.ui.widgets.setting_row import SettingRow

ROW_HEIGHT = 41
GAP = 5
HELP_LINE = 18
MOST_HELP_LINES = 5


class RowList:
    def __init__(self, app: App) -> None:
        self._app = app
        self.settings: list[Setting] = []
        self.first = 0
        """The index of the first setting that is shown."""

    def index_of(self, name: str | None) -> int | None:
        return next((i for i, setting in enumerate(self.settings) if setting.id == name), None)

    def _help(self, setting: Setting, width: float) -> list[tuple[str, str]]:
        """Return each line of a setting's help, with the name of its colour."""
        limits = setting.scale.limits if setting.scale.kind == "number" else ""
        paragraphs = [
            (setting.idle_note, "accent"),
            (setting.about or setting.title, "text"),  # A long title is cut short in its row.
            (limits and tr("It takes {allowed}.", allowed=limits), "muted"),
            (tr("It applies from the next game.") if setting.waits else "", "sky"),
        ]
        wrap = self._app.canvas.wrap
        lines = [
            (line, colour)
            for text, colour in paragraphs
            if text
            for line in wrap(text, FINE_PRINT.size, width - 40)
        ]
        return lines[:MOST_HELP_LINES]

    def rows(self, area: Rect, focus: str | None) -> list[SettingRow]:
        """Return the rows that fit in the area."""
        rows = []
        top = area.y
        for setting in self.settings[self.first :]:
            row = row_for(self._app, setting, Rect(area.x, top, area.w, ROW_HEIGHT))
            if setting.id == focus and (lines := self._help(setting, area.w)):
                row.help_height = HELP_LINE * len(lines) + 8
            if row.plate.bottom > area.bottom + 1:
                break
            rows.append(row)
            top = row.plate.bottom + GAP
        return rows

    def show(self, focus: str | None, area: Rect) -> None:
        """Scroll just far enough for this row to be seen."""
        index = self.index_of(focus)
        self.first = max(0, min(self.first, len(self.settings) - 1))
        if index is not None:
            self.first = max(min(self.first, index), index - int(area.h // ROW_HEIGHT))
            while self.first < index and index >= self.first + len(self.rows(area, focus)):
                self.first += 1

    def scroll(self, rows: int, area: Rect) -> None:
        last = len(self.settings) - int((area.h + GAP) // (ROW_HEIGHT + GAP))
        self.first = max(0, min(self.first + rows, last))

    def paint(self, canvas: Canvas, look: Look, area: Rect, focus: str | None) -> None:
        """Paint the help and the scroll bar. The form paints the rows."""
        rows = self.rows(area, focus)
        if not rows:
            write(canvas, look, tr("No setting matches."), area, DETAIL, "centre")
        for row in rows:
            if row.id == focus:
                place = row.plate.inset(24, ROW_HEIGHT - 1, 16, 0)
                for index, (line, colour) in enumerate(self._help(row.setting, area.w)):
                    style = FINE_PRINT.in_colour(colour)
                    write(canvas, look, line, place.row(index, HELP_LINE, 0), style)
        if 0 < len(rows) < len(self.settings):
            track = Rect(area.right + 6, area.y, 4, area.h)
            length = max(24, track.h * len(rows) / len(self.settings))
            part = min(1, self.first / (len(self.settings) - len(rows)))
            canvas.box(track, faded(look["edge"], 0.4), 2)
            canvas.box(
                Rect(track.x, track.y + (track.h - length) * part, 4, length), look["muted"], 2
            )
