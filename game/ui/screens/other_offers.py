"""The home screen's cards that stand for no mode or ruleset."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from game.config.presenting import Card
from game.language import tr
from game.puzzles import daily
from game.puzzles.files import PuzzleSet
from game.storage.progress import Progress
from game.ui.app import App
from game.ui.learning.puzzle import open_puzzle
from game.ui.learning.puzzle_list import PuzzleList
from game.ui.learning.tasks import task_text
from game.ui.navigation import start_game
from game.ui.screens.offers import Catalogue, Offer
from game.ui.screens.workshop import Workshop

ARTS = {
    "lessons": "..TTT../...T.../......./......./J.ttt.L/JJJtLLL",
    "puzzles": "......./X....../XX...XX/XTTT.XX/XXT.XXX/XXX.XXX",
    "daily": "SSSSSSS/......./NNNNNNN/NNNSSSS/SSSoNNN/NNNNNNN",
    "workshop": ".P...ss/PPP..s./.P..ss./......./S....KK/SXXXXKK",
    "online": ".IIIII./I.....I/..III../.I...I./...O.../..OOO..",
}


def workshop_offer(app: App, catalogue: Catalogue) -> Offer:
    def enter() -> None:
        app.open(Workshop(app, catalogue))

    card = Card(colour="purple", art=ARTS["workshop"])
    return Offer("workshop", tr("Your own"), "", tr("Rules and mods"), card=card, action=enter)


def online_offer(app: App) -> Offer:
    def enter() -> None:
        from game.ui.online.lobby import Lobby  # Its libraries would slow every launch.

        app.open(Lobby(app))

    about, card = tr("Host a game, or join one"), Card(colour="cyan", art=ARTS["online"])
    return Offer("online", tr("Online"), about, tr("Host or join"), card=card, action=enter)


def learning_offers(app: App, sets: Sequence[PuzzleSet]) -> list[Offer]:
    progress = app.archive.progress.read()
    solved = set(progress.solved)
    lessons = [all(e.key in solved for e in s.puzzles.values()) for s in sets if s.header.lesson]
    puzzles = [e.key in solved for s in sets if not s.header.lesson for e in s.puzzles.values()]

    def offer(name: str, title: str, about: str, done: list[bool]) -> Offer:
        return Offer(
            name,
            title,
            about,
            tr("{done} of {count} done", done=sum(done), count=len(done)),
            medal=3 * sum(done) // max(len(done), 1),
            card=Card(colour="green", art=ARTS[name]),
            action=lambda: app.open(PuzzleList(app, lessons=name == "lessons")),
        )

    return [
        offer("lessons", tr("Lessons"), tr("From moving a block to three openers"), lessons),
        offer("puzzles", tr("Puzzles"), tr("Digging, spins, perfect clears and combos"), puzzles),
        _daily(app, sets, progress, daily.today()),
    ]


def _daily(app: App, sets: Sequence[PuzzleSet], progress: Progress, today: date) -> Offer:
    day = today.isoformat()

    def status(days: list[str]) -> str:
        return tr("Done") if day in days else tr("Not played yet")

    about = tr("The same blocks for everyone today")
    choices = [
        Offer(
            "daily.game",
            tr("Today's sprint"),
            about,
            status(progress.daily_games),
            action=partial(_play_todays_sprint, app),
        )
    ]
    if found := daily.puzzle_of(today, sets):
        goal = task_text(found[0].puzzles[found[1]].goal)
        choices.append(
            Offer(
                "daily.puzzle",
                tr("Today's puzzle"),
                goal,
                status(progress.daily_puzzles),
                action=partial(_open_todays_puzzle, app, sets),
            )
        )
    days = daily.streak({*progress.daily_games, *progress.daily_puzzles}, today)
    return Offer(
        "daily",
        tr("Daily"),
        tr("One sprint and one puzzle a day"),
        tr("{count}-day streak", count=days) if days else tr("Start a streak"),
        medal=sum(days >= least for least in (3, 7, 30)),
        action=choices[0].action,
        card=Card(colour="green", art=ARTS["daily"]),
        choices=tuple(choices),
    )


# The day is looked up at the last moment, since a menu may have been open past midnight.


def _play_todays_sprint(app: App) -> None:
    start_game(app, daily.game_of(daily.today()), wait=True)


def _open_todays_puzzle(app: App, sets: Sequence[PuzzleSet]) -> None:
    today = daily.today()
    if found := daily.puzzle_of(today, sets):
        solved = partial(app.archive.progress.add, "daily_puzzles", today.isoformat())
        open_puzzle(app, *found, solved=solved)
