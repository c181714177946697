"""The words around a game that do not change as it is played: heading, names, keys and record."""

from game.components.scene import Shown
from game.config.keymap import seat_and_action
from game.language import tr
from game.match.live import LiveMatch
from game.rules.ruleset import BLOCK_ACTIONS
from game.storage.records import Result
from game.ui.labels import title_of
from game.ui.legend import Entry, entries_for
from game.ui.view.match import MatchView
from game.wording import clock_text, name_of, word_for


def heading(match: LiveMatch) -> tuple[str, str]:
    settings = match.settings
    rules = tr("{name} rules", name=title_of(settings.ruleset_id, settings.ruleset))
    details = [] if settings.mode.ruleset == settings.ruleset_id else [rules]
    details += [name_of(m.name) for m in settings.board.mods if m.name not in settings.mode_mods]
    if not match.people:
        details.append(player_name(match, 0))
    return title_of(settings.mode_id, settings.mode), " · ".join(details)


def player_name(match: LiveMatch, seat: int) -> str:
    if seat not in match.people:
        return tr("Bot: {level}", level=word_for(match.names[seat]))
    return tr("Player {number}", number=seat + 1) if match.shares_keys else tr("You")


def team_name(match: LiveMatch, seat: int) -> str:
    if match.runner.rules.team_size == 1:
        return player_name(match, seat)
    return tr("The bots") if seat else tr("Your team")


def key_lists(match: LiveMatch, *, pad: bool, without: tuple[str, ...] = ()) -> list[list[Entry]]:
    """One list, or one for each of two people."""
    settings = match.settings
    if match.shares_keys:
        tables: list[dict[str, tuple[str, ...]]] = [{}, {}]
        for name, keys in settings.shared_keys.keys.items():
            seat, action = seat_and_action(name)
            tables[seat][action] = keys
        return [entries_for(table, settings.mod_actions) for table in tables]
    table = (settings.pad if pad else settings.keys).keys
    unused = without if match.people else (*without, *BLOCK_ACTIONS, *settings.mod_actions, "hint")
    entries = entries_for(
        {action: keys for action, keys in table.items() if action not in unused},
        settings.mod_actions,
    )
    if settings.mode.edit and not pad:
        entries += [
            (tr("Mouse"), tr("Paint")),
            (tr("Wheel"), tr("Paint colour")),
            ("Ctrl C / V", tr("Copy, paste")),
        ]
    return [entries]


def describe(view: MatchView, match: LiveMatch, best: Result | None) -> None:
    view.heading = heading(match)
    first, kind = view.scene.of_seat(0, Shown), match.runner.rules.kind
    if kind in ("versus", "teams"):
        for seat in view.scene.seats:
            view.scene.of_seat(seat, Shown).name = player_name(match, seat)
    elif match.marks:
        first.note = tr("sets no record")
    elif best:
        by_time = match.category.rank_by == "time"
        first.note = tr(
            "best {best}", best=clock_text(best.ticks) if by_time else f"{best.score:,}"
        )
