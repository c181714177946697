"""The words around a game: its heading, keys, standings and verdict."""

from game.components.board import Outcome
from game.language import tr
from game.rules.ruleset import BLOCK_ACTIONS
from game.session.session import PERSON, Session
from game.storage.scores import Result
from game.ui.app import App
from game.ui.labels import clock_text, name_of, title_of, word_for
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded
from game.ui.view.layout import BoardLayout
from game.ui.view.legend import Entry, entries_for
from game.ui.view.stage import Stage


def heading(session: Session) -> tuple[str, str]:
    plan = session.plan
    details = [tr("{name} rules", name=title_of(plan.ruleset_id, plan.ruleset))]
    details += [name_of(mod.name) for mod in plan.setup.mods if mod.name not in plan.mode.mods]
    if session.players[0] != PERSON:
        details.append(player_name(session, 0))
    return title_of(plan.mode_id, plan.mode), " · ".join(details)


def player_name(session: Session, index: int) -> str:
    if session.players[index] != PERSON:
        return tr("Bot: {level}", level=word_for(session.players[index]))
    return (
        tr("Player {number}", number=index + 1) if session.players.count(PERSON) > 1 else tr("You")
    )


def keys_in_force(app: App, session: Session) -> list[list[Entry]]:
    """One list, or one for each of two people."""
    keys = app.in_force.keys.keys
    if session.players.count(PERSON) == 2:
        sides = app.in_force.sides.keys
        return [
            entries_for({a[2:]: k for a, k in sides.items() if a[0] == str(player)})
            for player in (0, 1)
        ]
    if app.using_pad:
        keys = {action: buttons for action, buttons in app.config.pad if action in keys}
    if session.players[0] != PERSON:
        keys = {
            action: names
            for action, names in keys.items()
            if action not in (*BLOCK_ACTIONS, "hint")
        }
    entries = entries_for(keys)
    if session.plan.mode.edit and not app.using_pad:
        entries += [
            (tr("Mouse"), tr("Paint")),
            (tr("Wheel"), tr("Paint colour")),
            ("Ctrl C / V", tr("Copy, paste")),
        ]
    return [entries]


def describe(stage: Stage, app: App, session: Session, best: Result | None) -> None:
    stage.heading, stage.keys = heading(session), keys_in_force(app, session)
    if len(session.players) > 1:
        note_standings(stage, session)
    elif session.marks:
        stage.seats[0].note = tr("sets no record")
    elif best:
        by_time = session.plan.mode.rank_by == "time"
        stage.seats[0].note = tr(
            "best {best}", best=clock_text(best.ticks) if by_time else f"{best.score:,}"
        )


def note_standings(stage: Stage, session: Session) -> None:
    match = session.match
    if stage.crowd:
        stage.seats[0].note = tr("{count} left", count=len(match.alive))
        stage.seats[0].extras = {
            tr("K.O."): str(match.knockouts[0]),
            tr("Target"): word_for(match.aims[0]),
        }
        return
    for index, seat in enumerate(stage.seats):
        seat.name = player_name(session, index)
        seat.extras = {tr("Rounds"): f"{session.wins[index]} / {session.rounds_to_win}"}


def verdict(session: Session, index: int = 0) -> str:
    match = session.match
    if len(session.players) > 2:
        return tr("#{place} of {count}", place=match.places.get(0, 1), count=len(session.players))
    if len(session.players) == 2:
        return (
            tr("Draw")
            if match.winner is None
            else tr("Winner")
            if match.winner == index
            else tr("K.O.")
        )
    outcome = session.board.sim.one(Outcome)
    if outcome.reason == "time":
        return tr("Time's up")
    return tr("Game over") if outcome.result == "lost" else tr("Finished")


def paint_banner(canvas: Canvas, look: Look, place: BoardLayout, text: str, size: float) -> None:
    field = place.field
    band = field._replace(
        x=field.cx - max(field.w, 200) / 2, w=max(field.w, 200), y=field.cy - size, h=2 * size
    )
    canvas.box(band, faded(look["background"], 0.86))
    canvas.text(
        text, band.cx, band.cy, size, look["text"], bold=True, align="centre", most=band.w - 20
    )
