"""Imports the replays of TETR.IO and Jstris, so that they can be watched and reviewed here."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.base.language import tr
from game.config.presentation import HomeCard
from game.features.hooks import Hooks
from game.features.imports.commands import import_replay
from game.ui.offer import Offer

if TYPE_CHECKING:
    from game.ui.app import App

ART = "...K.../...K.../.KKKKK./..KKK../X..K..X/X.....X/XXXXXXX"


def setup(hooks: Hooks) -> None:
    hooks.command(import_replay, under="replay")
    hooks.cards(_cards)
    hooks.dropped(_take)


def _take(app: "App", things: list[Path] | str) -> None:
    from game.features.imports.screen import open_imports

    open_imports(app).take(things)


def _cards(app: "App") -> list[Offer]:
    count = len(app.archive.imported.listed())
    offer = Offer(
        "imports",
        tr("Import"),
        tr("Have the coach review your games of TETR.IO and Jstris"),
        tr("{count} imported", count=count) if count else "",
        group="learn",
        action=lambda: _take(app, []),
        card=HomeCard(colour="green", art=ART),
    )
    return [offer]
