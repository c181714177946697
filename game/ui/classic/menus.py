"""What is in the menus."""

from functools import partial
from typing import TYPE_CHECKING

from game.language import tr
from game.ui.classic.dialogs import ColourPicker, Message
from game.ui.classic.menu_bar import Item, Menus
from game.ui.labels import title_of, word_for
from game.ui.paint.look import window_styles

if TYPE_CHECKING:
    from game.ui.classic.screen import ClassicScreen


def menus_of(screen: "ClassicScreen") -> Menus:
    app, ruleset = screen.app, screen.app.plan.ruleset

    def colour(name: str, heading: str) -> Item:
        return Item(
            f"colour.{name}",
            heading + "...",
            lambda: app.open(ColourPicker(app, heading, name)),
        )

    def message(name: str, heading: str, paragraphs: list[str]) -> Item:
        return Item(name, heading, lambda: app.open(Message(app, heading, paragraphs)))

    game = [
        Item("new", tr("New game"), screen.retry),
        colour("block", tr("Block colour")),
        colour("field", tr("Background colour")),
        Item("harder", tr("Harder"), partial(screen.step_level, 1), screen.can_step_level(1)),
        Item("easier", tr("Easier"), partial(screen.step_level, -1), screen.can_step_level(-1)),
        Item("leave", tr("Main menu"), screen.leave),
        Item("quit", tr("Quit"), app.host.quit),
    ]
    styles = [
        Item(
            name,
            word_for(name),
            partial(screen.save, "window_style", name),
            chosen=name == ruleset.window_style,
        )
        for name in window_styles()
    ]
    keys = [f"{what}:  {cap}" for cap, what in screen.stage.keys[0]]
    guide = [
        tr("Fill a row to clear it. The game ends when the stack reaches the top."),
        "",
        *keys,
    ]
    guide += ["", tr("F10 opens the menus, and Tab moves among the buttons.")]
    story = [f"{title_of(app.plan.ruleset_id, ruleset)}: {tr(ruleset.description)}", ""]
    story.append(
        tr(
            "Quadfall plays three classic Chinese course designs by their own rules, on the "
            "same systems as its modern games."
        )
    )
    return {
        "game": (tr("Game"), game),
        "control": (tr("Control"), list(screen.transport().values())[1:]),
        "style": (tr("Window style"), styles),
        "about": (
            tr("About"),
            [
                message("help", tr("Help"), guide),
                message("introduction", tr("Introduction"), story),
            ],
        ),
    }
