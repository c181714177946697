"""One game from start to finish: its boards, who plays them, and changes made along the way."""

from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from game.bot.hiring import TBP, bot_name, bot_setup, hire
from game.bot.minds import Forfeit
from game.bot.pilot import Pilot
from game.components.board import Outcome
from game.config.problems import BadInput
from game.config.schema import Opponents
from game.language import tr
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.play.match import Match
from game.play.plan import Plan
from game.play.recording import Recording
from game.play.timeline import Timeline
from game.rules.handling import Handling
from game.rules.ruleset import NEXT_GAME_KEYS, Rules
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
        self._past_rounds: list[list[Recording]] = []
        self.failed: dict[str, LoadedMod] = {}
        """Mods that are off until their file is next saved."""
        self._pilots: dict[int, Pilot] = {}
        self._forfeited = False
        self._tuning: dict[type, object] = {}  # what has changed since the round began
        if resumed:
            resumed.forgiving = True
            self.match = Match([resumed], seed)
            self._tuning[Handling] = plan.setup.handling
            self.take_control()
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
        self._past_rounds.append([board.finish() for board in self.match.boards])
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
        old, self.plan = self.plan.setup, plan
        retried = [
            n for n, mod in self.failed.items() if mod.path in saved or mod not in plan.setup.mods
        ]
        for name in retried:
            del self.failed[name]
        if self.match.now == 0:
            if plan.setup != old or retried:
                self._start_round()
            return []

        if plan.setup.mods != old.mods or retried:
            self.marks.add("mods")
            self._tuning = {
                kind: c for kind, c in self._tuning.items() if kind in (Rules, Handling)
            }
            for board in self.match.boards:
                board.use_mods(self._working_mods(), plan.setup.settings)
            old = replace(old, settings=plan.setup.settings)
        changed = [component for component in plan.setup.tunable if component not in old.tunable]
        self._tuning |= {type(component): component for component in changed}
        waiting: list[str] = []
        if plan.setup.rules != old.rules:
            self._tuning[Rules], waiting = live_part(plan.setup.rules, self.board.sim.one(Rules))
        self._retune()
        return waiting

    def take_control(self) -> None:
        """After a jump in time: let go of the keys of that moment, and use today's settings."""
        self.board.release_all()
        self._retune()

    def replay(self) -> Replay:
        rounds = [*self._past_rounds, [board.finish() for board in self.match.boards]]
        # A replay has one set of starting rules, so it keeps the rounds that began with the last.
        last = rounds[-1][0].setup
        rounds = [r for r in rounds if replace(r[0].setup, handling=last.handling) == last]
        players = ["tbp" if name.startswith(TBP) else name for name in self.players]
        return Replay(self.plan.ruleset_id, self.plan.mode_id, rounds, sorted(self.marks), players)

    def close(self) -> None:
        for pilot in self._pilots.values():
            pilot.mind.close()

    def _working_mods(self) -> tuple[LoadedMod, ...]:
        return tuple(mod for mod in self.plan.setup.mods if self.failed.get(mod.name) is not mod)

    def _retune(self) -> None:
        for index in self.match.alive:
            own = [
                c
                for kind, c in self._tuning.items()
                if kind is not Handling or index not in self._pilots
            ]
            changed = self.match.boards[index].retune(own)
            if any(not isinstance(component, Handling) for component in changed):
                self.marks.add("tweak")

    def _start_round(self) -> None:
        self.close()
        seed, crowd = self.seed + len(self._past_rounds), len(self.players) > 2
        boards, self._pilots, self._tuning = [], {}, {}
        for index, player in enumerate(self.players):
            setup = self.plan.setup if player == PERSON else bot_setup(self.plan)
            setup = replace(setup, mods=self._working_mods())
            # In versus both get the same blocks. A crowd of like bots would then play alike.
            own_seed = seed + 1000 * index * crowd
            boards.append(
                Timeline(setup, own_seed, forgiving=bool(self._worker), stagger=3 * index)
            )
            if player != PERSON:
                self._pilots[index] = hire(player, boards[-1], self._worker, ROYALE_NODES * crowd)
        self.match = Match(boards, seed, pressure=self.plan.mode.opponents == "royale")


def live_part(wanted: Rules, current: Rules) -> tuple[Rules, list[str]]:
    """The wanted rules as far as they can apply mid-game, and the keys that have to wait."""
    new, old = wanted.model_dump(), current.model_dump()
    waiting = [key for key in NEXT_GAME_KEYS if new[key] != old[key]]
    try:
        return Rules.model_validate(new | {key: old[key] for key in waiting}), waiting
    except ValidationError:
        return current, [key for key in new if new[key] != old[key]]
