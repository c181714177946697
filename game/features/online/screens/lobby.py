"""Online: host a game, join one that has been found on this network, or type an address."""

from functools import partial

from game.base.language import tr
from game.config.problems import BadInput
from game.features.online import limits
from game.features.online.addresses import EVERYWHERE, Address, address_from
from game.features.online.discovery import Finder, own_addresses
from game.features.online.host_process import Hosting
from game.features.online.protocol import plain
from game.features.online.screens.room_screen import RoomScreen, trusted_mods
from game.modding.finder import installed_mods
from game.modding.packs import has_code
from game.ui.app import App
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_glass
from game.ui.paint.rect import Rect
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, TextBox, Widget


class Lobby(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app, "host")
        self._finder, self._pages = Finder(app.config.online.interface), Pages("found")
        self._hosting: Hosting | None = None  # until it is listening
        self._address = app.config.online.address  # It is saved only if it makes sense.

    def closed(self) -> None:
        self._finder.close()
        if self._hosting:
            self._hosting.stop()

    @property
    def _name(self) -> str:
        return plain(self.app.config.online.name, limits.NAME_LETTERS) or tr("Player")

    def _host(self) -> None:
        if not self._hosting:
            bundled = {
                n: path for n, path in installed_mods(bundled_only=True).items() if has_code(path)
            }
            mods = [str(path) for path in (bundled | trusted_mods(self.app)).values()]
            self._hosting = Hosting(self._name, self.app.config.online.interface, mods)
            self.app.at_the_end.callback(self._hosting.stop)

    def update(self, seconds: float) -> None:
        try:
            port = self._hosting and self._hosting.port()
        except BadInput as error:
            self._hosting = port = None
            self.app.notices.post_problems("start", tr("No game can be hosted"), error.problems)
        if port:
            self._hosting, interface = None, self.app.config.online.interface
            here = Address("127.0.0.1" if interface == EVERYWHERE else interface, port)
            shown = next((Address(str(at.ip), port) for at in own_addresses(interface)), here)
            self.app.open(RoomScreen(self.app, here, self._name, shown=shown))

    def _join(self, address: Address, *, watch: bool = False) -> None:
        self.app.open(RoomScreen(self.app, address, self._name, watch=watch))

    def _join_typed(self, *, watch: bool = False) -> None:
        if address := self._checked_address():
            self._join(address, watch=watch)

    def _checked_address(self) -> Address | None:
        try:
            return address_from(self._address)
        except BadInput as error:
            self.app.notices.post_problems("start", tr("That cannot be joined"), error.problems)
            return None

    def _keep_name(self, text: str) -> None:
        self.app.save({("online", "name"): plain(text, 200)})

    def _keep_address(self, text: str) -> None:
        self._address = plain(text, 200)
        if not self._address or self._checked_address():
            self.app.notices.drop_passing()
            self.app.save({("online", "address"): self._address})
            self.form.focus = "join"

    def _paste(self) -> None:
        self._keep_address(self.app.window.get_clipboard_text())

    def _lanes(self) -> list[Rect]:
        body = self.body
        if body.h > body.w:
            return [body._replace(h=400), body._replace(y=body.y + 410, h=body.h - 410)]
        return body.columns(2, 40)

    def widgets(self) -> list[Widget]:
        own, found = self._lanes()
        row = partial(Rect, own.x, w=own.w)
        paste, watch, join = row(own.y + 326, h=48).columns(3, 10)
        games = sorted(self._finder.found.items())
        listed = Rect(found.x + 12, found.y + 42, found.w - 24, found.h - 54)
        rows, turner = self._pages.lay_out(games, listed, 60, 8)
        return [
            TextBox("name", row(own.y + 30, h=48), self._name, self._keep_name),
            Button(
                "host",
                row(own.y + 108, h=76),
                tr("Starting…") if self._hosting else tr("Host a game"),
                self._host,
                "primary",
                about=tr(
                    "Friends on this network see it listed here. Keep this game open for them."
                ),
            ),
            *(
                Button(
                    f"found.{key}",
                    rect,
                    game.name,
                    partial(self._join, game.address),
                    "row",
                    str(game.address),
                )
                for (key, game), rect in rows
            ),
            *turner,
            TextBox(
                "address",
                row(own.y + 266, h=48),
                self._address,
                self._keep_address,
                prompt="192.168.1.20   wss://example.org/room",
            ),
            Button("paste", paste, tr("Paste"), self._paste),
            Button("watch", watch, tr("Watch"), partial(self._join_typed, watch=True)),
            Button("join", join, tr("Join"), self._join_typed),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas) -> None:
        look, (own, found) = self.look, self._lanes()
        panel = found._replace(y=found.y + 30, h=found.h - 30)
        paint_glass(canvas, look, panel)
        self.paint_page(canvas, tr("Online"))
        for text, x, y in (
            (tr("Your name"), own.x, own.y),
            (tr("Or join by address"), own.x, own.y + 236),
            (tr("Games on this network"), found.x, found.y),
        ):
            canvas.label(text, x + 2, y + 12, 14, look["muted"], most=own.w)
        if not self._finder.found:
            text = tr("None yet. One appears here when a friend picks Host.")
            canvas.text(
                text, panel.cx, panel.cy, 17, look["muted"], align="centre", most=panel.w - 30
            )
