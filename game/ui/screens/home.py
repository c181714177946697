"""The first screen: a card for each game, and the bot playing beside them."""

import secrets
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from game.base.language import later, tr
from game.config.documents import Theme
from game.config.library import Library
from game.config.presentation import HomeCard
from game.config.problems import BadInput
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.match.host import MatchHost
from game.engine.match.seats import match_of_bots
from game.engine.match.source import Source
from game.ui import extras
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.labels import title_of
from game.ui.navigation import continue_game, start_game
from game.ui.offer import Offer
from game.ui.options.help import Help
from game.ui.options.settings import SettingsScreen
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.screen import Screen
from game.ui.screens import card_layout
from game.ui.screens.campaign import Campaign
from game.ui.screens.card_widgets import GameCard, PlayButton
from game.ui.screens.choices import Choices
from game.ui.screens.offers import Catalogue
from game.ui.screens.records import Records
from game.ui.screens.saved import SavedScreen, saved_title
from game.ui.screens.workshop import Workshop
from game.ui.view.frame import Placed
from game.ui.view.layout import place_board
from game.ui.view.match_view import MatchView
from game.ui.widgets.widgets import Button, Widget, button_for

DEMO_TICKS = 36_000  # The demo restarts after this many ticks, so that its recording stays small.
WORDMARK = """
III.O.O.TTT.SS..ZZZ.JJJ.L...P..
I.I.O.O.T.T.S.S.Z...J.J.L...P..
I.I.O.O.TTT.S.S.ZZ..JJJ.L...P..
I.I.O.O.T.T.S.S.Z...J.J.L...P..
III.OOO.T.T.SS..Z...J.J.LLL.PPP
..I............................
"""
GROUPS = {
    "play": (later("Solo"), "yellow"),
    "versus": (later("Versus"), "red"),
    "learn": (later("Learn"), "green"),
    "online": (later("Network"), "cyan"),
    "classics": (later("Classics"), "sky"),
    "workshop": (later("Workshop"), "purple"),
    "more": (later("More games"), "orange"),
}


class Home(Screen):
    app: App
    rests_after_seconds = 60.0  # The bot's game is worth watching for a while.

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demo: MatchView | None = None
        # The number is the edition of the files from which the catalogue was read.
        self._catalogue: tuple[int, Catalogue] | None = None
        self._first_line = 0
        self._greetings: list[str] = []  # the ids of the features' buttons
        self._offered_on = date.today()
        self.returned()

    def returned(self) -> None:
        self._saved = self.app.archive.saved.listed()
        self._offers: dict[str, list[Offer]] | None = None
        self._laid_out: tuple[object, list[Widget]] = (None, [])
        if self.form.focus in (None, "play", "continue", "saved", *self._greetings):
            self.form.focus = "continue" if self._saved else "play"

    def reloaded(self, saved: Sequence[Path]) -> None:
        self._offers = None
        self._laid_out = (None, [])

    def update(self, seconds: float) -> None:
        if self._offers is not None and self._offered_on != date.today():
            self.returned()
        if not self.app.is_resting:
            self._play_demo(seconds)

    def _play_demo(self, seconds: float) -> None:
        demo = self._demo
        if demo is None or demo.runner.over or demo.runner.round.ticks > DEMO_TICKS:
            settings = resolve_strictly(Request("modern", "zen"), Library(bundled_only=True))
            runner = match_of_bots(settings, ["hard"], secrets.randbelow(2**31), self.app.worker)
            demo = self._demo = MatchView(self.app, MatchHost(Source(runner)), silent=True)
        if self._places()[1]:
            demo.host.advance(seconds)

    def refresh(self) -> None:
        if self._demo and (area := self._places()[1]):
            self._demo.refresh()
            board = self._demo.boards[0]
            board.put(Placed(place_board(area, board.size, self.app.canvas.scale, 0, beside=0)))

    # What is offered. It is worked out only when it is shown, so `quadfall play` starts sooner.

    @property
    def catalogue(self) -> Catalogue:
        files = self.app.files
        if not self._catalogue or self._catalogue[0] != files.edition:
            self._catalogue = files.edition, Catalogue(files.library)
        return self._catalogue[1]

    @property
    def offers(self) -> dict[str, list[Offer]]:
        """Return the cards, by group."""
        if self._offers is None:
            self._offered_on = date.today()
            found = self.catalogue.offers(self.app.config.start.ruleset, self.app.archive.results())
            added = [offer for make_cards in extras.CARD_MAKERS for offer in make_cards(self.app)]
            found = [*added, *found, self._workshop_offer()]
            self._offers = {group: [o for o in found if o.group == group] for group in GROUPS}
        return self._offers

    def _workshop_offer(self) -> Offer:
        return Offer(
            "workshop",
            tr("Your own"),
            status=tr("Rules and mods"),
            group="workshop",
            action=lambda: self.app.open(Workshop(self.app, self.catalogue)),
            card=HomeCard(colour="purple", art=".P...ss/PPP..s./.P..ss./......./S....KK/SXXXXKK"),
        )

    def _choose(self, offer: Offer) -> None:
        app = self.app
        if offer.is_campaign:
            app.open(Campaign(app, partial(self._offer_now, offer), self._choose))
        elif len(offer.choices) > 1:
            app.open(Choices(app, offer, self._choose))
        elif offer.request:
            if offer.bot and offer.bot != app.config.opponents.bot:
                app.save({("opponents", "bot"): offer.bot})
            start_game(app, offer.request, wait=True)
        elif offer.action:
            offer.action()

    def _offer_now(self, offer: Offer) -> Offer:
        """Return this offer again, with the results and the files as they now are."""
        found = self.catalogue.offers(self.app.config.start.ruleset, self.app.archive.results())
        return next((each for each in found if each.id == offer.id and each.is_campaign), offer)

    def _play(self) -> None:
        start_game(self.app, self.app.settings.request, wait=True)

    def _continue(self) -> None:
        self.returned()  # Another running copy of Quadfall may have taken or saved a game.
        if self._saved:
            continue_game(self.app, self._next_to_continue)

    @property
    def _next_to_continue(self) -> Path:
        """Return the latest saved game. Games that have proved unplayable are chosen last."""
        paths = [path for path, _ in self._saved]
        return min(paths, key=lambda path: path in self.app.archive.saved.unplayable)

    # Input

    def press(self, press: Press) -> None:
        super().press(press)
        lines = self._lines()
        for index, line in enumerate(lines):
            if self.form.focus in line.cards:
                self._first_line = min(self._first_line, index)
                while index >= self._first_line + self._lines_shown():
                    self._first_line += 1

    def back(self) -> None:
        self.form.focus = "quit"

    def scroll(self, step: int) -> None:
        if step > 0 or self._hidden_below():
            self._first_line = max(0, self._first_line - step)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if self._more_place().holds(x, y) and (self._first_line or self._hidden_below()):
            self._first_line = self._first_line + 1 if self._hidden_below() else 0
        else:
            super().click(x, y, primary=primary)

    # Layout

    def _places(self) -> tuple[Rect, Rect | None, Rect]:
        """Return the places of the cards, of the bot's board if it fits, and of the big button."""
        area = self.app.canvas.area
        whole = area.centred(min(1340, area.w - (88 if area.w > 1000 else 48)), area.h)
        if area.w < 1180:
            button = whole.inset(0, 0, 0, 24).foot(84).right_end(344)
            return whole.inset(0, 106, 0, 124), None, button
        button = whole.inset(0, 0, 0, 26).foot(84).right_end(344)
        cards = whole.inset(0, 106, 374, 20)
        return cards, whole.inset(0, 116, 0, 0).head(376).right_end(344), button

    def _lines(self) -> list[card_layout.Line]:
        groups = {group: [offer.id for offer in offers] for group, offers in self.offers.items()}
        return card_layout.lines_of(groups, self._places()[0].w)

    def _lines_shown(self) -> int:
        return card_layout.count_that_fit(self._lines()[self._first_line :], self._places()[0].h)

    def _hidden_below(self) -> int:
        below = self._lines()[self._first_line + self._lines_shown() :]
        return sum(len(line.cards) for line in below)

    def _more_place(self) -> Rect:
        cards = self._places()[0]
        return Rect(cards.right - 150, cards.y - 6, 150, 30)

    def widgets(self) -> list[Widget]:
        app = self.app
        if self._laid_out[0] != (
            state := (app.canvas.area, app.canvas.scale, app.using_pad, self._first_line)
        ):
            self._laid_out = state, [*self._buttons(), *self._cards(), *self._links()]
        return self._laid_out[1]

    def _cards(self) -> list[Widget]:
        offers = {offer.id: offer for group in self.offers.values() for offer in group}
        lines = self._lines()
        self._first_line = min(self._first_line, len(lines) - 1)
        places = card_layout.places_of(lines, self._places()[0], self._first_line)
        return [
            GameCard(
                name,
                rect,
                offers[name],
                partial(self._choose, offers[name]),
                self._look_of(offers[name].theme),
            )
            for line, rects in zip(lines, places, strict=True)
            for name, rect in zip(line.cards, rects, strict=True)
        ]

    def _look_of(self, theme: str) -> Look | None:
        try:
            loaded = theme and self.app.files.library.load(Theme, "themes", theme, [])[0].value
        except BadInput:
            return None
        return Look(loaded, self.app.config.display) if loaded else None

    def _buttons(self) -> list[Widget]:
        app = self.app
        settings = self.app.settings
        (_, demo, rect) = self._places()
        key = app.accept_key
        row = (
            rect._replace(y=rect.y - 60, h=42)
            if demo
            else Rect(rect.x - 364, rect.cy - 21, 344, 42)
        )
        if not self._saved:
            names = (
                title_of(settings.mode_id, settings.mode),
                title_of(settings.ruleset_id, settings.ruleset),
            )
            play = PlayButton("play", rect, tr("Play"), " · ".join(names), key, self._play)
            greetings = extras.buttons_for(app, extras.Greeting())[:1]
            self._greetings = [action.id for action in greetings]
            return [play, *(button_for(action, row) for action in greetings)]
        new, saved = row.columns(2, 10)
        latest = saved_title(self._next_to_continue, self.catalogue)
        return [
            PlayButton("continue", rect, tr("Continue"), latest, key, self._continue),
            Button("play", new, tr("New game"), self._play),
            Button(
                "saved",
                saved,
                tr("Saved games"),
                lambda: app.open(SavedScreen(app, self.catalogue)),
            ),
        ]

    def _links(self) -> list[Widget]:
        app = self.app
        x = self._places()[2].right + 12
        links: list[tuple[str, str, Callable[[], object]]] = [
            ("help", tr("Help"), lambda: app.open(Help(app))),
            ("records", tr("Records"), lambda: app.open(Records(app, self.catalogue))),
            ("settings", tr("Settings"), lambda: app.open(SettingsScreen(app))),
            ("quit", tr("Quit"), app.window.quit),
        ]
        widgets: list[Widget] = []
        for name, label, action in reversed(links):
            x -= (width := app.canvas.measure(label, 18, True) + 26)
            widgets.insert(0, Button(name, Rect(x, 30, width, 39), label, action, "link"))
        return widgets

    # Painting

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        board = self._places()[1]
        state = self.widgets(), self._laid_out[0], self.form.focus
        canvas.keep("home", state, partial(self._paint_still, canvas))
        if self._demo and board:
            self._demo.paint_only_boards(look)

    def _paint_still(self, canvas: Canvas) -> None:
        look = self.look
        (cards, board, _) = self._places()
        lines = self._lines()
        paint_drawing(canvas, look, WORDMARK, cards.x, 30, 11 if cards.w > 740 else 10)
        for line, rects in zip(
            lines, card_layout.places_of(lines, cards, self._first_line), strict=True
        ):
            for column, group in line.headings.items():
                (title, colour) = GROUPS[group]
                rect = rects[column]
                if 0 < rect.y < canvas.area.bottom:
                    canvas.cell(
                        Rect(rect.x, rect.y - 23, 12, 12), look[colour], "soft", look[colour]
                    )
                    canvas.label(
                        tr(title), rect.x + 19, rect.y - 17, 14, look["text"], max_width=rect.w - 20
                    )
        if self._first_line or self._hidden_below():
            more = self._more_place()
            count = self._hidden_below()
            text = tr("{count} more ↓", count=count) if count else tr("To the top ↑")
            canvas.text(text, more.right, more.cy + 3, 15, look["muted"], bold=True, align="right")
        if board and isinstance(card := self.form.focused(), GameCard):
            for row, text in enumerate(canvas.wrap(card.offer.about, 16, board.w)[:2]):
                y = board.bottom + 14 + 20 * row
                canvas.text(text, board.cx, y, 16, look["text"], align="centre", max_width=board.w)
        self.form.paint(canvas, look)
