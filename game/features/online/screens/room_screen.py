"""A room. It keeps listening to the server, whatever screen is above it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.base.language import tr
from game.engine.match.players import KeyPlayer
from game.features.online.addresses import Address
from game.features.online.client.client import Client, hello_from
from game.features.online.client.mods import OwnMods
from game.features.online.client.wire import WebSocketWire
from game.features.online.protocol import Manage, MemberEntry, RoomState, Wish
from game.features.online.reasons import notice_text
from game.features.online.screens.dialogs import Listing, ListItem, PasswordDialog
from game.features.online.screens.game_picker import GamePicker
from game.features.online.screens.members import MemberRow, paint_row, players_of, rows_of
from game.features.online.screens.online_game import OnlineGame
from game.ui.app import App
from game.ui.dialog import Confirm
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import LABEL, MESSAGE, STATUS, write
from game.ui.widgets.layout import Column, Text
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Widget
from game.wording.words import name_of


def trusted_mods(app: App) -> dict[str, Path]:
    return app.files.library.mods_given | app.settings.enabled_mods


class RoomScreen(Page):
    has_fixed_rules = True

    def __init__(
        self,
        app: App,
        address: Address,
        name: str,
        *,
        watch: bool = False,
        shown: Address | None = None,
    ) -> None:
        """`shown` is the address to give to others, if it differs from `address`."""
        super().__init__(app, "ready")
        self._address = address
        self._shown = shown or address
        self._name = name
        self._watch = watch
        self._pages = Pages("members")
        self.game: OnlineGame | None = None
        self._connect("")

    def _connect(self, password: str) -> None:
        hello = hello_from(self._name, password, watch=self._watch)
        dial = partial(WebSocketWire, self._address)
        self.client = Client(dial, hello, OwnMods(trusted_mods(self.app)), KeyPlayer)
        self._picking = GamePicker(self.app, self.client)
        self._has_tried = bool(password)

    def closed(self) -> None:
        has_given_up = not self.client.is_cut
        self.client.leave()
        if self.game:
            self.game.store(has_given_up=has_given_up)

    def reloaded(self, saved: Sequence[Path]) -> None:
        if saved:
            self.client.mods.look_again()

    # Time

    def update(self, seconds: float) -> None:
        self.update_beneath(seconds)
        if self.client.reason == "password" and self.app.screens[-1] is self:
            heading = (
                tr("That is not it. Try again")
                if self._has_tried
                else tr("This room has a password")
            )
            self.app.open(PasswordDialog(self.app, heading, self._connect, self.back))

    def update_beneath(self, seconds: float) -> None:
        client = self.client
        client.listen(seconds)
        if notices := list(map(notice_text, client.notices)):
            self.app.notices.post("room", tr("Room"), notices, "accent")
            client.notices = []
            self._picking.asked = None
        if (game := self._game()) and (game.match.ended or client.end_message is not None):
            game.store(has_given_up=False)
        if client.end_message is not None and game in self.app.screens:
            self._close_those_above()

    def _game(self) -> OnlineGame | None:
        """Return the screen of the client's match, and make one if the match is new.

        A new screen opens by itself, unless the user is only watching and is busy with another
        screen.
        """
        match = self.client.match
        if match and not (self.game and self.game.match is match):
            is_idle = self.app.screens[-1] in (self, self.game and self.game.results)
            self.game = OnlineGame(self.app, self.client, match, self._leave, self._ready)
            if match.player or is_idle:
                self._close_those_above()
                self.game.open()
        return self.game if match else None

    def _close_those_above(self) -> None:
        self.app.close_down_to(self.app.screens.index(self) + 1)

    # What can be done

    def _leave(self) -> None:
        self.app.close_down_to(self.app.screens.index(self))

    def _ready(self) -> None:
        """Switch between ready and not ready. During a match, open the match instead."""
        room = self.client.room
        client = self.client
        if not room or client.mods.lacking(room.mods):
            return
        if untrusted := client.mods.untrusted(room.mods):
            heading = tr("Run {names}?", names=", ".join(map(name_of, untrusted)))
            warning = tr("A mod is a program. Run it only if you trust whoever made it.")
            self.app.open(
                Confirm(self.app, heading, warning, tr("Run"), partial(self._trust, room))
            )
        elif not room.running:
            client.set_ready(not (client.me and client.me.state == "ready"))
        elif self.game and client.match and not client.match.ended:
            self.game.open()
        else:
            client.send(Wish(to="follow"))

    def _trust(self, room: RoomState) -> None:
        self.client.mods.trust(room.mods)
        self._ready()

    def _manage(self, entry: MemberEntry) -> None:
        send = self.client.send
        move = ListItem(
            "move", tr("Move down the list"), partial(send, Manage(member=entry.member, how="move"))
        )
        remove = ListItem(
            "remove", tr("Remove"), partial(send, Manage(member=entry.member, how="remove"))
        )
        items = [move] if entry == self.client.me else [move, remove]
        if self.client.is_host:
            self.app.open(Listing(self.app, entry.name, lambda: items))

    def _copy(self) -> None:
        self.app.window.set_clipboard_text(str(self._shown))
        self.app.notices.post("start", tr("The address has been copied"))

    # What is seen

    def _lanes(self) -> tuple[Rect, Rect]:
        body = self.body.inset(0, 28, 0, 48)
        if body.h > body.w:
            return body.inset(0, 0, 0, 420), body.foot(376)
        left, right = body.columns(2, 32)
        return left, right

    def _rows(self, room: RoomState) -> tuple[list[tuple[MemberRow, Rect]], list[Widget]]:
        return self._pages.lay_out(rows_of(room), self._lanes()[0], 46, 8)

    def widgets(self) -> list[Widget]:
        client = self.client
        frame = self.frame
        room = client.room
        me = client.me
        leave = self.back_button()
        if not (room and me) or client.end_message is not None:
            leave.id = "ready"  # With this id, the button gets the focus that Ready would have.
            return [leave]
        leave.label = tr("Leave")
        rows, turner = self._rows(room)
        members = [
            Button(f"member.{entry.member}", rect, "", partial(self._manage, entry))
            if entry
            else Button(f"bot.{index}", rect, "", lambda: None, enabled=False)
            for index, ((entry, _), rect) in enumerate(rows)
        ]
        role, ready = frame.foot(46).right_end(412).columns(2, 12)
        watches = me.state == "watching"
        label = (
            tr("Watch") if room.running else tr("Not ready") if me.state == "ready" else tr("Ready")
        )
        can_go = (room.running or not (watches or room.obstacle)) and not client.mods.lacking(
            room.mods
        )
        change = partial(client.send, Wish(to="play" if watches else "watch"))
        copy = frame.head(44).foot(40).right_end(min(400, frame.w * 0.62))
        return [
            *members,
            *turner,
            *self._picking.widgets(room, self._lanes()[1]),
            Button("copy", copy, tr("Copy"), self._copy, "value", str(self._shown)),
            leave,
            Button("role", role, tr("Take a seat") if watches else tr("Only watch"), change),
            Button("ready", ready, label, self._ready, "primary", enabled=can_go),
        ]

    def _status(self, room: RoomState) -> tuple[str, str]:
        """Return a sentence about what the room is waiting for, and the colour to show it in."""
        people = len(players_of(room))
        seats = room.picks.seats_for(people, room.team_size)
        if self.client.is_cut:
            return tr("Reconnecting…"), "bad"
        if self.client.mods.lacking(room.mods):
            return self.client.mods.what_is_lacking(room.mods), "bad"
        if room.running:
            return tr("A match is being played."), "text"
        if room.obstacle:
            return room.obstacle, "bad"
        if people > seats:
            return tr("This mode has {count} seats. The others can watch.", count=seats), "bad"
        if not people or seats < 2:
            return tr("Waiting for another player, or for a bot."), "text"
        if room.team_size == 1 and seats > 2:
            return tr("Three or more play a royale. It begins when everyone is ready."), "text"
        return tr("The match begins when everyone is ready."), "text"

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        client = self.client
        body = self.body
        self.paint_page(canvas, tr("Room"), max(0, self.frame.w - 570))
        if not client.room or client.end_message is not None:
            text = client.end_message or tr("Connecting to {address}…", address=self._address)
            if self.game and self.game.replay:
                text += " " + tr("Your replay has been kept.")
            place = body.inset(0, body.h / 2 - 47, 0, 0).centred(body.w * 0.85, body.h)
            Column(Text(text, MESSAGE, max_lines=4)).laid_out(canvas, place).paint(look)
            return
        for text, lane in zip((tr("Players"), tr("Game")), self._lanes(), strict=True):
            self.paint_label_over(canvas, text, lane)
        if client.room.locked:
            over_the_game = self._lanes()[1].inset(0, -32, 0, 0).head(32)
            locked = tr("It has a password")
            write(canvas, look, locked, over_the_game, LABEL.in_colour("good"), "right")
        for member, rect in self._rows(client.room)[0]:
            paint_row(canvas, look, rect, member, client.room, client.me)
        text, colour = self._status(client.room)
        write(canvas, look, text, body.foot(28), STATUS.in_colour(colour), "right")
