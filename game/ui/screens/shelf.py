"""All the cards that there are, and what happens when one is chosen."""

from datetime import date
from functools import partial

from game.base.language import tr
from game.config.documents import Theme
from game.config.presentation import HomeCard
from game.config.problems import BadInput
from game.ui import extras
from game.ui.app import App
from game.ui.navigation import start_game
from game.ui.offer import Offer
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.screens.campaign import Campaign
from game.ui.screens.card_widgets import OPTIONS_HEIGHT, GameCard, OptionsStrip
from game.ui.screens.choices import Choices
from game.ui.screens.offers import Catalogue
from game.ui.screens.options_dialog import OptionsDialog
from game.ui.screens.workshop import Workshop
from game.ui.widgets.widgets import Widget


class Shelf:
    """Works the cards out only when they are shown, so that `quadfall play` starts sooner."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._catalogue: tuple[int, Catalogue] | None = None  # with the edition of its files
        self._offers: list[Offer] | None = None
        self._offered_on = date.today()

    def forget(self) -> None:
        """Have the cards worked out again, because results or settings may have changed."""
        self._offers = None

    @property
    def catalogue(self) -> Catalogue:
        files = self._app.files
        if not self._catalogue or self._catalogue[0] != files.edition:
            self._catalogue = files.edition, Catalogue(files.library)
        return self._catalogue[1]

    @property
    def offers(self) -> list[Offer]:
        """Return every card. The list is the same object for as long as nothing has changed."""
        app = self._app
        if self._offers is None or self._offered_on != date.today():
            self._offered_on = date.today()
            added = [offer for make_cards in extras.CARD_MAKERS for offer in make_cards(app)]
            games = self.catalogue.offers(app.config, app.archive.results())
            self._offers = [*added, *games, self._workshop()]
        return self._offers

    def _workshop(self) -> Offer:
        return Offer(
            "workshop",
            tr("Workshop"),
            tr("Any mode on any rules, with any mods"),
            group="own",
            action=lambda: self._app.open(Workshop(self._app, self.catalogue)),
            card=HomeCard(colour="purple", art=".P...ss/PPP..s./.P..ss./......./S....KK/SXXXXKK"),
        )

    def latest(self, offer: Offer) -> Offer:
        """Return this offer again, with the results and the files as they now are."""
        return next((each for each in self.offers if each.id == offer.id), offer)

    def choose(self, offer: Offer) -> None:
        app = self._app
        if offer.is_campaign:
            app.open(Campaign(app, partial(self._latest_campaign, offer), self.choose))
        elif len(offer.choices) > 1:
            app.open(Choices(app, offer, self.choose))
        elif offer.request:
            start_game(app, offer.request, wait=True)
        elif offer.action:
            offer.action()

    def _latest_campaign(self, offer: Offer) -> Offer:
        self.forget()
        return latest if (latest := self.latest(offer)).is_campaign else offer

    def widgets_for(self, offer: Offer, rect: Rect) -> list[Widget]:
        """Return a card, and its options if it has any."""
        choose = partial(self.choose, offer)
        look = self._look_of(offer.theme)
        if not (offer.options and offer.options.keys):
            return [GameCard(offer.id, rect, rect, offer, choose, look)]

        def open_options() -> None:
            self._app.open(OptionsDialog(self._app, partial(self.latest, offer), self.choose))

        strip = rect.foot(OPTIONS_HEIGHT).inset(9, 2, 9, 9)
        return [
            GameCard(offer.id, rect.inset(0, 0, 0, OPTIONS_HEIGHT), rect, offer, choose, look),
            OptionsStrip(f"{offer.id}.options", strip, offer.options.summary, open_options),
        ]

    def _look_of(self, theme: str) -> Look | None:
        try:
            loaded = theme and self._app.files.library.load(Theme, "themes", theme, [])[0].value
        except BadInput:
            return None
        return Look(loaded, self._app.config.display) if loaded else None
