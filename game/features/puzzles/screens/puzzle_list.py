"""The list of lessons, and that of puzzles."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.base.language import tr, tr_content
from game.config.problems import Problem
from game.engine.storage.puzzle_files import PuzzleReader, PuzzleSet
from game.engine.storage.puzzle_schema import PuzzleEntry
from game.features.puzzles.screens.puzzle_screen import open_puzzle
from game.features.puzzles.task_text import advice_of, task_text
from game.ui.app import App
from game.ui.labels import caps
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import FINE_PRINT, NOTE, STATUS, write, write_wrapped
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Widget


class PuzzleList(Page):
    """Lists the sets on the left, and the puzzles of the open set on the right."""

    def __init__(self, app: App, *, lessons: bool) -> None:
        super().__init__(app)
        self._lessons = lessons
        self._pages = (Pages("sets"), Pages("puzzles"))
        self._edition = -1
        self._open_id = ""
        self.reloaded(())
        self.returned()

    def reloaded(self, saved: Sequence[Path]) -> None:
        if self._edition != self.app.files.edition:
            self._edition = self.app.files.edition
            problems = list[Problem]()
            found = PuzzleReader(self.app.files.library).all(problems)
            self.sets = [each for each in found if each.header.lesson == self._lessons]
            self._problems = problems

    def returned(self) -> None:
        """Move the focus to the next unsolved puzzle or lesson."""
        self._solved = set(self.app.archive.progress.read().solved)
        sets = sorted(self.sets, key=lambda each: each.id != self._open_id)
        if first := next((each for each in sets if self._left_in(each)), next(iter(sets), None)):
            self._open_id, number = first.id, next(iter(self._left_in(first) or first.puzzles))
            self.form.focus = f"set.{first.id}" if self._lessons else f"puzzle.{number}"
            self._pages[0].wanted = self.sets.index(first)
            self._pages[1].wanted = [*first.puzzles].index(number) // self._across

    def update(self, seconds: float) -> None:
        if self._problems:
            self.app.notices.post_problems("puzzles", tr("A file cannot be used"), self._problems)
            self._problems = []
        if (focus := self.form.focus or "").startswith("set.") and focus != f"set.{self._open_id}":
            self._open_id = focus.removeprefix("set.")
            self._pages[1].wanted = 0

    def _left_in(self, puzzles: PuzzleSet) -> list[int]:
        return [
            number for number, entry in puzzles.puzzles.items() if entry.key not in self._solved
        ]

    def _play(self, puzzles: PuzzleSet, number: int | None = None) -> None:
        self._open_id = puzzles.id
        open_puzzle(self.app, puzzles, number, then=self.sets[self.sets.index(puzzles) + 1 :])

    def _lanes(self) -> tuple[Rect, Rect]:
        body = self.body
        left = body.left_end(min(360, body.w * 0.42))
        return left, body.inset(left.w + 16, 0, 0, 0)

    @property
    def _across(self) -> int:
        """The number of tiles side by side. A set of only a few gets larger ones."""
        count = max((len(s.puzzles) for s in self.sets if s.id == self._open_id), default=1)
        most = max(2, int(self._lanes()[1].w // 180))
        return min(most, math.ceil(math.sqrt(count)))

    def _tiles(self) -> tuple[list[tuple[tuple[PuzzleSet, int, PuzzleEntry], Rect]], list[Widget]]:
        area = self._lanes()[1]
        shown = [
            (s, *each) for s in self.sets if s.id == self._open_id for each in s.puzzles.items()
        ]
        across = self._across
        lines = [shown[start : start + across] for start in range(0, len(shown), across)]
        height = max(127, (area.h + 10) // max(len(lines), 1) - 10)
        rows, turner = self._pages[1].lay_out(lines, area, height, 10)
        tiles = [
            pair for line, row in rows for pair in zip(line, row.columns(across, 10), strict=False)
        ]
        return tiles, turner

    def widgets(self) -> list[Widget]:
        lane = self._lanes()[0]
        height = max(44, min((lane.h + 5) // max(len(self.sets), 1) - 5, 64))
        rows, widgets = self._pages[0].lay_out(self.sets, lane, height, 5)
        for puzzles, rect in reversed(rows):
            total = len(puzzles.puzzles)
            header = puzzles.header
            done = total - len(self._left_in(puzzles))
            detail = "✓" if done == total else f"{done} / {total}"
            title = tr_content(header.title) or puzzles.id
            is_open = puzzles.id == self._open_id
            play = partial(self._play, puzzles)
            about = tr_content(header.description)
            name = f"set.{puzzles.id}"
            if is_open:
                widgets.append(
                    Button("play", self.foot.right_end(200), tr("Play"), play, "primary")
                )
            widgets.insert(
                0, Button(name, rect, title, play, "value", detail, is_open, about=about)
            )
        tiles, turner = self._tiles()
        for (puzzles, number, entry), rect in tiles:
            goal = task_text(entry.goal, is_hidden=entry.hide_outline)
            about = f"{tr_content(entry.title)}  {goal}".strip()
            play = partial(self._play, puzzles, number)
            widgets.append(Button(f"puzzle.{number}", rect, "", play, about=about))
        return [*widgets, *turner, self.back_button()]

    def _about(self, entry: PuzzleEntry) -> str:
        keys = self.app.bindings.keys
        advice = advice_of(entry, lambda action: caps(keys.get(action, ())[:1]))
        return advice or task_text(entry.goal, is_hidden=entry.hide_outline)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        self.paint_page(
            canvas, tr("Lessons") if self._lessons else tr("Puzzles"), self.frame.w - 360
        )
        for (puzzles, number, entry), rect in self._tiles()[0]:
            is_solved = entry.key in self._solved
            width = puzzles.board.rules.width
            top_line = rect.head(36).inset(12, 0, 12, 0)
            style = STATUS._replace(colour="good" if is_solved else "text", bold=True)
            write(canvas, look, f"{number} ✓" if is_solved else str(number), top_line, style)
            queue = "".join(entry.queue)
            write(canvas, look, queue, top_line.inset(52, 0, 0, 0), FINE_PRINT, "right")
            rows = _picture_of(entry, width)
            picture = rect.inset(15, 36, 15, 10)
            if rect.h > 200:  # There is room to say what it is about.
                write_wrapped(
                    canvas,
                    look,
                    self._about(entry),
                    picture.head(66),
                    NOTE._replace(size=16, line_height=22),
                    max_lines=3,
                )
                picture = picture.inset(0, 72, 0, 4)
                well = picture.centred(picture.h / max(len(rows), 7) * width + 8, picture.h)
                canvas.box(well.grown(3), look["field"], 6)
            side = canvas.whole(min(picture.w / width, picture.h / max(len(rows), 7)) - 0.5)
            left = rect.cx - side * width / 2
            top = picture.bottom - side * len(rows)
            paint_drawing(canvas, look, "/".join(rows), left, top, side)


def _picture_of(entry: PuzzleEntry, width: int) -> list[str]:
    outline = () if entry.hide_outline else entry.outline
    height = max(len(entry.field), len(outline))
    field, outline = (
        (*["." * width] * (height - len(rows)), *rows) for rows in (entry.field, outline)
    )
    return [
        "".join(cell if cell != "." else mark.lower() for cell, mark in zip(*rows, strict=True))
        for rows in zip(field, outline, strict=True)
    ]
