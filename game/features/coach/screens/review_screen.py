"""The coach's review of a game."""

from functools import partial
from typing import NamedTuple

from game.base.language import tr
from game.engine.bot.worker import all_cores
from game.engine.storage.replays import Replay
from game.features.coach.reasons import advice_for, cells_of, reason_for
from game.features.coach.review import Graded, Review
from game.features.coach.screens import diagrams
from game.features.coach.screens.attempt import Attempt
from game.modding.errors import ModError
from game.ui import reports
from game.ui.action import Action
from game.ui.app import App
from game.ui.extras import BoardMoment, buttons_for
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import ink_on
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import (
    MESSAGE,
    PAGE_TITLE,
    PROMPT,
    write,
    write_wrapped,
)
from game.ui.widgets.widgets import Button, Stepper, Widget, button_for
from game.wording.words import clock_text, word_for

CARDS = 3
_COLOURS = {"best": "good", "good": "good", "slip": "accent", "mistake": "orange", "blunder": "bad"}


class Places(NamedTuple):
    board: Rect
    words: Rect
    ring: Rect
    graph: Rect
    cards: list[Rect]


class ReviewScreen(Page):
    scrim = 0.45

    def __init__(self, app: App, replay: Replay) -> None:
        """The app must already be using the settings of the replay's game."""
        super().__init__(app, "try")
        self._workers = all_cores()
        self.review = Review(replay, self._workers, is_race=app.settings.mode.rank_by == "time")
        self._picked: Graded | None = None
        self._costliest: list[Graded] = []

    @property
    def busy(self) -> bool:
        return not (self.review.is_done or self.review.warning)

    def update(self, seconds: float) -> None:
        if self.busy:
            with reports.stopping_for_mods(self.app.notices, self.back):
                self.review.work(0.006)
            self._costliest = self.review.costliest(20)

    def closed(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)

    @property
    def chosen(self) -> Graded | None:
        """Return the move on show. Until the player picks one, it is the costliest so far."""
        if self.review.warning:
            return None
        return self._picked or next(iter(self._costliest or self.review.blocks[-1:]), None)

    def _pick(self, number: int) -> None:
        self._picked = self.review.blocks[max(0, min(number, len(self.review.blocks)) - 1)]

    def _next_mistake(self) -> None:
        ranked = self._costliest
        self._picked = ranked[
            (ranked.index(self.chosen) + 1) % len(ranked) if self.chosen in ranked else 0
        ]

    def _try(self, block: Graded) -> None:
        self._picked = block
        try:
            self.app.open(Attempt(self.app, self.review, block))
        except ModError as error:
            reports.mod_stops_replay(self.app.notices, error)

    def _extra_actions(self, block: Graded) -> list[Action]:
        view = block.turn.view
        move = block.verdict.better or block.turn.move
        best_move = view.played(move[0]).name, cells_of(view, move)
        return buttons_for(self.app, BoardMoment(view, best_move))

    def click(self, x: float, y: float, *, primary: bool) -> None:
        plot = diagrams.plot_of(self._places().graph)
        if self.chosen and plot.grown(14).holds(x, y):
            self._pick(1 + round((x - plot.x) / plot.w * (self.review.total - 1)))
        else:
            super().click(x, y, primary=primary)

    def _places(self) -> Places:
        frame = self.frame
        board = Rect(frame.x, frame.y + 58, min(282, frame.w * 0.3), frame.h - 114)
        right = Rect(board.right + frame.w / 28, board.y, frame.w * 27 / 28 - board.w, frame.h - 58)
        side = 170 if right.w > 700 else 112
        ring = Rect(right.right - side, right.y - (4 if side == 170 else 54), side, side)
        words = right.head(200).inset(0, 0, side + 16 if side == 170 else 0, 0)
        is_tall = right.h > 800
        cards = Rect(right.x, right.bottom - (354 if is_tall else 114), right.w, 114)
        graph = Rect(right.x, right.y + 216, right.w, cards.y - 46 - right.y - 216)
        places = (
            [cards.row(i, 110, 10) for i in range(CARDS)] if is_tall else cards.columns(CARDS, 12)
        )
        return Places(board, words, ring, graph, places)

    def widgets(self) -> list[Widget]:
        places = self._places()
        block = self.chosen
        frame = self.frame
        is_wide = places.ring.y > frame.y + 44
        corner = Rect(frame.right - 110 if is_wide else places.words.x, frame.y + 4, 110, 40)
        back = Button("back", corner, tr("Back"), self.back)
        if not block:
            return [back]
        row = Rect(places.words.x, places.words.y + 140, min(places.graph.w, 600), 52).columns(
            3, 12
        )
        label = tr("Move {number} of {count}", number=block.number, count=self.review.total)
        stepper = Rect(places.board.x, places.board.bottom + 12, places.board.w, 42)
        cards = enumerate(zip(self._costliest, places.cards, strict=False))
        return [
            Button("try", row[0], tr("Try it"), partial(self._try, block), "primary"),
            Button(
                "next",
                row[1],
                tr("Next mistake"),
                self._next_mistake,
                enabled=bool(self._costliest),
            ),
            *map(button_for, self._extra_actions(block), row[2:]),
            *(
                Button(
                    f"card.{index}",
                    rect,
                    "",
                    partial(self._pick, each.number),
                    chosen=each is block,
                )
                for index, (each, rect) in cards
            ),
            Stepper("move", stepper, "", label, lambda step: self._pick(block.number + step)),
            back,
        ]

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        places = self._places()
        review = self.review
        block = self.chosen
        self.paint_heading(canvas, tr("Review"), places.board.w)
        self.form.paint(canvas, look)
        if not block:
            empty = tr("No block was played.") if review.is_done else tr("Thinking…")
            place = self.body.centred(self.body.w * 0.8, self.body.h)
            style = MESSAGE._replace(size=22, line_height=32)
            write_wrapped(canvas, look, review.warning or empty, place, style, "centre")
            return
        state = block.number, len(review.blocks), review.is_done, places
        canvas.keep("review", state, partial(self._paint_block, canvas, places, block))

    def _paint_block(self, canvas: Canvas, places: Places, block: Graded) -> None:
        look = self.look
        review = self.review
        marked = self._costliest[:CARDS]
        diagrams.paint_move(canvas, look, places.board, block)
        self._paint_words(canvas, places.words, block)
        caption = tr("Accuracy") if review.is_done else f"{len(review.blocks)} / {review.total}"
        diagrams.paint_accuracy(canvas, look, places.ring, review.accuracy, caption)
        diagrams.paint_graph(canvas, look, places.graph, review.blocks, review.total, marked, block)
        heading = (
            tr("Your costliest moves")
            if marked or not review.is_done
            else tr("No move cost you much")
        )
        canvas.label(heading, places.graph.x, places.cards[0].y - 18, 14, look["text"])
        for rank, (each, rect) in enumerate(zip(marked, places.cards, strict=False), start=1):
            self._paint_card(canvas, rect, rank, each)

    def _paint_words(self, canvas: Canvas, area: Rect, block: Graded) -> None:
        look = self.look
        (turn, verdict) = (block.turn, block.verdict)
        label = word_for(verdict.grade)
        colour = look[_COLOURS[verdict.grade]]
        pill = Rect(area.x, area.y + 4, canvas.measure(label, 15, True) + 24, 26)
        canvas.box(pill, colour, 13)
        canvas.text(label, pill.cx, pill.cy, 15, ink_on(colour), bold=True, align="centre")
        when = tr("at {time}", time=clock_text(turn.tick, hundredths=False))
        canvas.text(when, pill.right + 12, pill.cy, 16, look["muted"])
        sentence = tr("Nothing to improve on here.")
        advice = ""
        if verdict.better and verdict.grade != "best":
            sentence = reason_for(turn, verdict.better).sentence
            advice = advice_for(turn.view, verdict.better)
        write(canvas, look, sentence, area.head(152), PAGE_TITLE._replace(size=38))
        write(canvas, look, advice, area.head(134).foot(40), PROMPT)

    def _paint_card(self, canvas: Canvas, rect: Rect, rank: int, block: Graded) -> None:
        look = self.look
        x = rect.x + 14
        if rect.w > 220:
            diagrams.paint_close_up(canvas, look, Rect(rect.x + 12, rect.cy - 43, 86, 86), block)
            x += 96
        max_width = rect.right - 8 - x
        diagrams.paint_rank(canvas, look, (x + 11, rect.cy - 28), rank)
        canvas.text(f"–{block.verdict.loss:.0f}", x + 30, rect.cy - 28, 25, look["bad"], bold=True)
        if block.verdict.better:
            short = reason_for(block.turn, block.verdict.better).short
            canvas.text(short, x, rect.cy + 4, 18, look["text"], bold=True, max_width=max_width)
        canvas.text(
            tr("Move {number}", number=block.number),
            x,
            rect.cy + 30,
            14,
            look["muted"],
            max_width=max_width,
        )
