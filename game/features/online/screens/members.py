"""A room's list of members and bots."""

from typing import NamedTuple

from game.base.language import later, tr
from game.features.online.protocol import MemberEntry, RoomState
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view.scoreboard import TEAM_COLOURS
from game.wording.words import word_for

STATES = {
    "waiting": (later("Not ready"), "muted"),
    "ready": (later("Ready"), "good"),
    "playing": (later("Playing"), "accent"),
    "watching": (later("Watching"), "muted"),
    "away": (later("Reconnecting…"), "bad"),
}


class MemberRow(NamedTuple):
    entry: MemberEntry | None  # None for a bot
    team_colour: str = ""


def players_of(room: RoomState) -> list[MemberEntry]:
    return [entry for entry in room.members if entry.state != "watching"]


def rows_of(room: RoomState) -> list[MemberRow]:
    people, size = players_of(room), room.team_size
    bots = room.picks.seats_for(len(people), size) - len(people)
    rows = [
        MemberRow(entry, TEAM_COLOURS[seat >= size] if size > 1 and seat < 2 * size else "")
        for seat, entry in enumerate([*people, *[None] * bots])
    ]
    return rows + [MemberRow(entry) for entry in room.members if entry.state == "watching"]


def paint_row(
    canvas: Canvas, look: Look, rect: Rect, row: MemberRow, room: RoomState, me: MemberEntry | None
) -> None:
    x, most = rect.x + 20, rect.w * 0.45
    name, (state, colour) = word_for(room.picks.level), (tr("Bot"), "muted")
    if entry := row.entry:
        name, (state, colour) = entry.name, STATES[entry.state]
        tags = [tr("You")] * (entry == me) + [tr("Host")] * (entry.member == room.host)
        after = x + min(canvas.measure(name, 20, True), most) + 12
        canvas.text(" · ".join(tags), after, rect.cy + 1, 14, look["muted"], most=rect.w * 0.2)
    canvas.text(name, x, rect.cy, 20, look["text"], bold=True, most=most)
    right, ink = rect.right - 14, look[colour]
    canvas.text(tr(state), right, rect.cy, 16, ink, bold=True, align="right", most=rect.w * 0.24)
    if row.team_colour:
        canvas.box(Rect(rect.x + 5, rect.y + 8, 5, rect.h - 16), look[row.team_colour], 2.5)
