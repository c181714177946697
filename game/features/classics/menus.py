"""What is in the menus."""

from functools import partial

from game.base.language import tr
from game.features.classics.dialogs import ColourPicker, TextDialog
from game.features.classics.menu_bar import MenuItem, Menus
from game.rules.ruleset import Rules
from game.ui.app import App
from game.ui.labels import title_of
from game.ui.legend import Entry
from game.ui.paint.look import window_styles
from game.ui.playing.game_actions import GameActions
from game.wording.words import word_for


def colour_items(app: App) -> list[MenuItem]:
    def item(name: str, heading: str) -> MenuItem:
        return MenuItem(
            f"colour.{name}", heading + "...", lambda: app.open(ColourPicker(app, heading, name))
        )

    return [item("block", tr("Block colour")), item("field", tr("Background colour"))]


def menus_of(
    app: App,
    game: GameActions,
    level_steps: list[MenuItem],
    control: list[MenuItem],
    keys: list[Entry],
) -> Menus:
    ruleset = app.settings.ruleset

    def message(name: str, heading: str, paragraphs: list[str]) -> MenuItem:
        return MenuItem(name, heading, lambda: app.open(TextDialog(app, heading, paragraphs)))

    items = [
        MenuItem("new", tr("New game"), game.retry),
        *colour_items(app),
        *level_steps,
        MenuItem("leave", tr("Main menu"), game.leave),
        MenuItem("quit", tr("Quit"), app.window.quit),
    ]
    styles = [
        MenuItem(
            name,
            word_for(name),
            partial(app.save, {("ruleset", app.settings.ruleset_id, "window_style"): name}),
            chosen=name == ruleset.window_style,
        )
        for name in window_styles()
    ]
    guide = [
        tr("Fill a row to clear it. The game ends when the stack reaches the top."),
        *scoring_lines(ruleset),
        "",
        *(tr("{name}: {text}", name=what, text=cap) for cap, what in keys),
    ]
    guide += ["", tr("F10 opens the menus, and Tab moves among the buttons.")]
    story = [
        tr(
            "{name}: {text}",
            name=title_of(app.settings.ruleset_id, ruleset),
            text=tr(ruleset.description),
        ),
        "",
    ]
    story.append(
        tr(
            "Quadfall plays three classic Chinese course designs by their own rules, on the "
            "same systems as its modern games."
        )
    )
    return {
        "game": (tr("Game"), items),
        "control": (tr("Control"), control),
        "style": (tr("Window style"), styles),
        "about": (
            tr("About"),
            [
                message("help", tr("Help"), guide),
                message("introduction", tr("Introduction"), story),
            ],
        ),
    }


def scoring_lines(rules: Rules) -> list[str]:
    lines = []
    if points := rules.scoring.per_row:
        lines.append(tr("Each row scores {points}.", points=points))
    if rules.level_up == "points":
        every = f"{rules.level_every:,}"
        lines.append(
            tr("The level rises every {points} points, and blocks fall faster.", points=every)
        )
    return lines
