"""One game from start to finish: its boards, who plays them, and changes made along the way."""

from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from game.board.recording import Recording
from game.board.timeline import Timeline
from game.bot.hiring import TBP, bot_name, bot_setup, hire
from game.bot.steering import Pilot
from game.bot.thinking import Forfeit
from game.components.board import Outcome
from game.config.problems import BadInput
from game.config.schema import Opponents
from game.language import tr
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.play.match import Match
from game.play.plan import Plan
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.rules.timing import ticks
from game.session.tuning import Tuning
from game.storage.replays import Replay

PERSON = "person"

ROYALE_NODES = 60
"""All that each of 98 bots can be given, if one process is to think for them all."""


def players_for(plan: Plan, opponents: Opponents, bot: str | None) -> list[str]:
    """Who sits at each board: PERSON or a bot's name. Raises BadInput."""
    if plan.mode.opponents == "none":
        return [bot_name(bot, plan.setup.rules) if bot else PERSON]
    wanted = (bot or opponents.bot).strip()
    rival = PERSON if wanted.lower() == "none" else bot_name(wanted, plan.setup.rules)
    if plan.mode.opponents == "versus":
        return [PERSON, rival]
    if rival.startswith(TBP):
        raise BadInput(tr("a royale is played against the built-in bots"))
    return [PERSON] + ["easy" if rival == PERSON else rival] * (opponents.royale_boards - 1)


class Session:
    def __init__(
        self,
        plan: Plan,
        players: list[str],
        seed: int,
        *,
        worker: Executor | None = None,
        rounds_to_win: int = 1,
        resumed: Timeline | None = None,
    ) -> None:
        """With a `worker` the game is live: bots think there, and a failing mod is switched off."""
        self.plan, self.players, self.seed = plan, players, seed
        self.rounds_to_win = rounds_to_win if len(players) == 2 else 1
        self.wins = [0] * len(players)
        self.marks: set[str] = set() if players[0] == PERSON else {"bot"}
        """Why the game sets no record."""
        self.forfeits: list[str] = []
        self._worker = worker
        self.failed: dict[str, LoadedMod] = {}
        """Mods that are off until their file or their settings change."""
        self._round = 0
        self._recorded: list[list[Recording]] = []  # the rounds before this one
        self._sealed = False  # in one of those
        self._pilots: dict[int, Pilot] = {}
        self._forfeited = False
        self._start = plan.setup
        self._tuning = Tuning(plan.setup)
        self._left_out: set[str] = set()  # mods that were enabled after a resumed game began
        if resumed:
            self._resume(resumed)
        else:
            self._start_round()

    @property
    def board(self) -> Timeline:
        """The first player's."""
        return self.match.boards[0]

    @property
    def round_over(self) -> bool:
        person_is_out = self.players[0] == PERSON and 0 in self.match.places
        return self.match.over or person_is_out or self._forfeited

    @property
    def over(self) -> bool:
        decided = self.rounds_to_win == 1 or max(self.wins) >= self.rounds_to_win
        return self._forfeited or (self.round_over and decided)

    @property
    def won(self) -> bool:
        if len(self.players) > 1:
            return self.match.winner == 0
        return self.board.sim.one(Outcome).result == "won"

    def tick(self) -> dict[int, list[object]]:
        """Each board's events."""
        if self.round_over:
            return {}
        match = self.match
        for index, pilot in self._pilots.items():
            try:
                if index not in match.places:
                    pilot.drive()
            except Forfeit as reason:
                self.forfeits.append(f"{self.players[index]}: {reason}")
                self._forfeited = True
                match.knock_out([index])
                break
        events = {} if self._forfeited else match.step()
        if match.winner is not None:
            self.wins[match.winner] += 1
        return events

    def next_round(self) -> None:
        self._recorded = self._rounds()
        self._sealed |= self.board.sealed is not None
        self._round += 1
        self._start_round()

    def take_failures(self) -> list[ModError]:
        """The mods that have failed since last asked. Each is now off on every board."""
        failures = {f.name: f for board in self.match.boards for f in board.failures}
        if failures:
            self.failed |= {mod.name: mod for mod in self.plan.setup.mods if mod.name in failures}
            for board in self.match.boards:
                board.failures.clear()
                if any(mod.name in failures for mod in board.sim.mods):
                    board.use_mods([mod for mod in board.sim.mods if mod.name not in failures])
            self.marks.add("mods")
        return list(failures.values())

    def follow(self, plan: Plan, saved: Collection[Path] = ()) -> list[str]:
        """Apply newly resolved files. Returns the rules that must wait for the next game."""
        old, running = self.plan.setup, self._working_mods()
        self.plan = plan
        changed = {
            type(settings) for settings in plan.setup.settings if settings not in old.settings
        }
        for name, mod in list(self.failed.items()):
            if mod.path in saved or mod not in plan.setup.mods or mod.settings in changed:
                del self.failed[name]
        self._left_out &= {mod.name for mod in plan.setup.mods}
        mods = self._working_mods()

        if self.match.now == self._round == 0:  # Nothing has been played yet.
            if plan.setup != old or mods != running:
                self._start, self._tuning = plan.setup, Tuning(plan.setup)
                self._start_round()
            return []
        if mods != running:
            self.marks.add("mods")
            for board in self.match.boards:
                board.use_mods(mods, plan.setup.settings)
        waiting = self._tuning.follow(old, plan.setup)
        self._retune()
        return waiting

    def take_control(self) -> None:
        """After a jump in time: let go of the keys of that moment, and use today's settings."""
        self.board.release_all()
        self._retune()

    def replay(self) -> Replay:
        players = ["tbp" if name.startswith(TBP) else name for name in self.players]
        plan = self.plan
        return Replay(plan.ruleset_id, plan.mode_id, self._rounds(), sorted(self.marks), players)

    def close(self) -> None:
        for pilot in self._pilots.values():
            pilot.mind.close()

    def _rounds(self) -> list[list[Recording]]:
        if self._sealed:
            return self._recorded
        return [*self._recorded, [board.finish() for board in self.match.boards]]

    def _working_mods(self) -> tuple[LoadedMod, ...]:
        off = self._left_out | self.failed.keys()
        return tuple(mod for mod in self.plan.setup.mods if mod.name not in off)

    def _retune(self) -> None:
        tuning = self._tuning
        for index in self.match.alive:
            board = self.match.boards[index]
            if board.retune([tuning.rules, tuning.goal, *tuning.settings]):
                self.marks.add("tweak")
            if self.players[index] == PERSON:
                board.retune([tuning.handling])

    def _resume(self, board: Timeline) -> None:
        board.forgiving = True
        self.match = Match([board], self.seed)
        self._tuning.rules, self._tuning.goal = board.sim.one(Rules), board.sim.one(Goal)
        self._left_out = {mod.name for mod in self.plan.setup.mods if mod not in board.sim.mods}
        self.take_control()

    def _start_round(self) -> None:
        """Every round begins as the first did and is then retuned, so one replay holds them all."""
        self.close()
        seed, crowd = self.seed + self._round, len(self.players) > 2
        start = replace(self._start, mods=self._working_mods())
        if start.mods != self._start.mods:
            start = replace(start, settings=self.plan.setup.settings)
        boards, self._pilots = [], {}
        for index, player in enumerate(self.players):
            setup = (
                start
                if player == PERSON
                else replace(start, handling=bot_setup(self.plan).handling)
            )
            # In versus both get the same blocks. A crowd of like bots would then play alike.
            own_seed = seed + 1000 * index if crowd else seed
            boards.append(
                Timeline(
                    setup, own_seed, forgiving=bool(self._worker), rewinds=len(self.players) == 1
                )
            )
            if player != PERSON:
                self._pilots[index] = hire(
                    player, boards[-1], self._worker, ROYALE_NODES if crowd else None
                )
        self.match = Match(boards, seed, calm_ticks=ticks(self.plan.mode.pressure_after_ms))
        self._retune()
