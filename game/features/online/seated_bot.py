"""`quadfall sim --join`: seats one bot in a room, for one round in real time."""

import time
from functools import partial

import click

from game.base.language import tr
from game.config.problems import BadInput
from game.config.settings import Settings
from game.engine.bot.worker import Worker
from game.engine.headless.mod_bot import ModBot
from game.engine.match.players import BotPlayer
from game.engine.match.seats import bot_player
from game.features.online.addresses import Address
from game.features.online.client.client import Client, hello_from
from game.features.online.client.mods import OwnMods
from game.features.online.client.online_match import OnlineMatch
from game.features.online.client.wire import WebSocketWire
from game.features.online.protocol import Pick, Picks, RoomState
from game.features.online.reasons import notice_text, why_ended
from game.rules.timing import TICKS_PER_SECOND


def play_online(address: Address, settings: Settings, bot: str, players: int) -> OnlineMatch:
    """Seat a bot in the room, and return the match when it has ended.

    If joining makes a new room, the room uses these `settings`. Raises BadInput.
    """
    bots_only = tuple(mod for mod in settings.board.mods if mod.is_only_bots)
    unpicked = {*settings.mode_mods, *(mod.name for mod in bots_only)}
    mods = tuple(name for name in settings.mod_files if name not in unpicked)
    picks = Picks(ruleset=settings.ruleset_id, mode=settings.mode_id, mods=mods, rounds=1)

    def seat() -> BotPlayer:
        player = bot_player(bot, settings, "versus", worker)
        if isinstance(player.bot, ModBot):
            player.bot.brought = bots_only
        return player

    with Worker() as worker:
        # Start the worker's process now, so that the bot does not wait for it during the match.
        worker.submit(int).result()
        hello = hello_from(bot.partition(":")[0])
        own = OwnMods(settings.mod_files)
        client = Client(partial(WebSocketWire, address), hello, own, seat)
        try:
            return _play(client, picks, players)
        finally:
            client.leave()


def _play(client: Client, picks: Picks, players: int) -> OnlineMatch:
    last = time.monotonic()
    answered = None
    while not ((match := client.match) and match.player and match.ended):
        time.sleep(max(0.001, last + 1 / TICKS_PER_SECOND - time.monotonic()))
        before = last
        last = time.monotonic()
        client.advance(last - before)
        for notice in client.notices:
            if not (notice.name or client.match):
                raise BadInput(notice_text(notice))
            click.echo(notice_text(notice), err=True)
        client.notices = []
        if client.end_message is not None and not (client.match and client.match.ended):
            raise BadInput(client.end_message)
        if client.room and client.room is not answered:
            _answer(client, answered := client.room, picks, players)
    if match.ended.reason:
        raise BadInput(why_ended(match.ended.reason, match.ended.detail))
    return match


def _answer(client: Client, room: RoomState, picks: Picks, players: int) -> None:
    is_ours = client.connection.welcome and client.connection.welcome.made_room
    seated = sum(member.state in ("waiting", "ready") for member in room.members)
    if is_ours and room.picks != picks:
        client.send(Pick(picks=picks))
    elif client.mods.lacking(room.mods):
        raise BadInput(client.mods.what_is_lacking(room.mods))
    elif untrusted := client.mods.untrusted(room.mods):
        names = ", ".join(untrusted)
        raise BadInput(tr("the room needs these mods; give them with --mod: {names}", names=names))
    elif is_ours and room.obstacle:
        raise BadInput(room.obstacle)
    elif client.me and client.me.state == "waiting" and not room.running:
        client.set_ready(not is_ours or seated >= players)
