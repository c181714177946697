"""A room's list of members and bots."""

from typing import NamedTuple

from game.base.language import later, tr
from game.features.online.protocol import MemberEntry, RoomState
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import FINE_PRINT, ROW_TITLE, SMALL_NOTE, write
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
    people = players_of(room)
    size = room.team_size
    bots = room.picks.seats_for(len(people), size) - len(people)
    rows = [
        MemberRow(entry, TEAM_COLOURS[seat // size] if size > 1 and seat < 2 * size else "")
        for seat, entry in enumerate([*people, *[None] * bots])
    ]
    return rows + [MemberRow(entry) for entry in room.members if entry.state == "watching"]


def paint_row(
    canvas: Canvas, look: Look, rect: Rect, row: MemberRow, room: RoomState, me: MemberEntry | None
) -> None:
    words = rect.inset(20, 0, 14, 0)
    name_place = words.left_end(rect.w * 0.45)
    name = word_for(room.picks.level)
    state = tr("Bot")
    colour = "muted"
    if entry := row.entry:
        name = entry.name
        state, colour = STATES[entry.state]
        tags = []
        if entry == me:
            tags.append(tr("You"))
        if entry.member == room.host:
            tags.append(tr("Host"))
        name_width = min(canvas.measure(name, ROW_TITLE.size, True), name_place.w)
        after_name = words.inset(name_width + 12, 2, 0, 0).left_end(rect.w * 0.2)
        write(canvas, look, " · ".join(tags), after_name, FINE_PRINT)
    write(canvas, look, name, name_place, ROW_TITLE)
    style = SMALL_NOTE._replace(colour=colour, bold=True)
    write(canvas, look, tr(state), words.right_end(rect.w * 0.24), style, "right")
    if row.team_colour:
        canvas.box(rect.inset(5, 8, 0, 8).left_end(5), look[row.team_colour], 2.5)
