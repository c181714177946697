"""The protocol's reasons, in words."""

from game.base.language import later, tr
from game.features.online.protocol import VERSION, Reason, RoomNotice

_WORDS: dict[Reason, str] = {
    "password": later("That is not the room's password."),
    "full": later("The server or the room is full."),
    "expired": later("The server no longer has your place in the room."),
    "stopped": later("The server has stopped."),
    "removed": later("Removed by the host."),
    "bad_message": later("A message could not be understood."),
    "flood": later("Too many messages were sent."),
    "diverged": later("The board differed from the server's."),
    "garbage": later("Garbage was not taken as it was sent."),
    "clock": later("The clock did not keep time with the server's."),
    "connection": later("The connection was away for too long."),
    "left": later("Left the room."),
    "aborted": later("The host has ended the match."),
    "too_long": later("The match has gone on for too long."),
    "busy": later("The server is too busy to begin another match. Try again soon."),
    "too_heavy": later("The match was too much work for the server."),
    "asleep": later("The server was away for too long."),
    "no_opponent": later("The other side left before the match began."),
    "mod_off": later("A mod has failed, and the usual rules finish this match."),
    "failed": later("That game cannot be played."),
}


def why_ended(reason: Reason, detail: str = "") -> str:
    if reason == "version":
        text = tr("The server speaks protocol {theirs} and this game {ours}. Update the older one.")
        return text.format(theirs=detail, ours=VERSION)
    return f"{tr(_WORDS[reason])} ({detail})" if detail else tr(_WORDS[reason])


def notice_text(notice: RoomNotice) -> str:
    words = why_ended(notice.reason, notice.detail)
    return tr("{name}: {text}", name=notice.name, text=words) if notice.name else words
