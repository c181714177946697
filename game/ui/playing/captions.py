"""The words around a match: its heading, its players' names and its keys."""

from game.base.language import tr, tr_content
from game.config.keymap import seat_and_action
from game.engine.board.simulation import Simulation
from game.engine.match.live import LiveMatch
from game.engine.player_names import PERSON, name_in
from game.engine.storage.records import Result
from game.rules.ruleset import BLOCK_ACTIONS
from game.ui.labels import game_title, result_text, title_of
from game.ui.legend import Entry, entries_for
from game.ui.view.frame import Name
from game.ui.view.match_view import MatchView
from game.wording.bot_names import nickname
from game.wording.words import name_of, word_for


def heading(match: LiveMatch) -> tuple[str, str]:
    settings = match.settings
    rules = tr("{name} rules", name=title_of(settings.ruleset_id, settings.ruleset))
    goes_without_saying = (
        settings.is_rulesets_own_game or settings.mode.ruleset == settings.ruleset_id
    )
    details = [] if goes_without_saying or not match.timeline.sim.has_blocks else [rules]
    details += [name_of(m.name) for m in settings.board.mods if m.name not in settings.mode_mods]
    if count := len(settings.changed_rules):
        changes = tr("With {count} changes", count=count) if count > 1 else tr("With a change")
        details.insert(0, changes)
    if settings.mode.next or settings.mode.after:
        # The player may have come straight from the last stage, without seeing this one's card.
        details.insert(0, tr_content(settings.mode.description))
    if not match.people:
        details.append(tr("Bot: {level}", level=word_for(match.names[0])))
    return game_title(settings), " · ".join(filter(None, details))


def name_for(player: str, seat: int) -> Name:
    if player == PERSON:
        return Name(tr("Player {number}", number=seat + 1))
    if name := name_in(player):
        return Name(name)
    return Name(name_of(word_for(player)), tr("Bot"))


def player_name(match: LiveMatch, seat: int) -> Name:
    is_alone = seat in match.people and not match.shares_keys
    if is_alone:
        return Name(tr("You"))
    name = name_for(match.names[seat], seat)
    rules = match.runner.rules
    if match.names[seat] == PERSON or len(match.names) <= 2:
        return name
    is_partner = rules.team_of(seat) == rules.team_of(0)
    return Name(nickname(seat), tr("Your partner") if is_partner else name.text)


def team_name(match: LiveMatch, seat: int) -> str:
    if match.runner.rules.team_size == 1:
        return player_name(match, seat).text
    return tr("The bots") if seat else tr("Your team")


def key_lists(match: LiveMatch, *, pad: bool, without: tuple[str, ...] = ()) -> list[list[Entry]]:
    """Return the keys to show: one list, or one for each of two people."""
    settings = match.settings
    if match.shares_keys:
        tables: list[dict[str, tuple[str, ...]]] = [{}, {}]
        for name, keys in settings.shared_keys.keys.items():
            seat, action = seat_and_action(name)
            tables[seat][action] = keys
        return [entries_for(table, settings.mod_actions) for table in tables]
    table = (settings.pad if pad else settings.keys).keys
    unused = without if match.people else (*without, *BLOCK_ACTIONS, *settings.mod_actions, "hint")
    entries = pointer_entries(match.timeline.sim, pad=pad) if match.people else []
    entries += entries_for(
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


def pointer_entries(sim: Simulation, *, pad: bool) -> list[Entry]:
    """Return the legend's entries for a mod's pointer, if the game has one."""
    if not sim.has_pointer:
        return []
    entries = [] if pad else [(tr("Mouse"), tr("Point and click"))]
    if not sim.has_blocks:
        entries += [("← ↑ ↓ →", tr("Cursor")), ("A" if pad else "Enter", tr("Click"))]
        entries += [] if pad else [("Shift Enter", tr("Right click"))]
    return entries


def describe(view: MatchView, match: LiveMatch, best: Result | None) -> None:
    title, detail = heading(match)
    note = tr("Sets no record") if match.marks else ""
    if best and not note and (best.place or match.runner.rules.is_solo):
        note = tr("best {best}", best=result_text(match.category, best))
    # The end of a long line is cut off, and a lost record must not be missed.
    parts = [note, detail] if match.marks else [detail, note]
    view.captions.heading = title, " · ".join(filter(None, parts))
    for board in view.boards:
        board.set_name(player_name(match, board.seat))
    if match.runner.rules.is_crowd:
        view.crowd.names = {s: player_name(match, s).text for s in range(len(match.names))}
