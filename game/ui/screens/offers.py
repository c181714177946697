"""What the home screen offers: a card for each game, with its best result and its medal."""

from collections.abc import Iterator
from dataclasses import replace

from game.base.language import tr, tr_content
from game.config.documents import Mode, Ruleset, can_be_played
from game.config.library import Kind, Library
from game.config.settings import Request
from game.config.themes import file_beside
from game.engine.match.players import PERSON
from game.engine.storage.campaigns import modes_won, still_to_win
from game.engine.storage.medals import BOTS, is_standard, medal_of, medals_for
from game.engine.storage.records import ONLINE, Category, Result, ranked
from game.engine.storage.scores import Tables
from game.modding.manifest import plain_name
from game.ui.labels import result_text, title_of
from game.ui.offer import Offer
from game.wording.words import word_for

USUAL_RULESET = Request.ruleset
PEOPLE = PERSON, ONLINE


class Catalogue:
    """The rulesets and modes, read once from their files."""

    def __init__(self, library: Library) -> None:
        self.rulesets = {
            n: r for n, r in library.catalogue("rulesets").items() if isinstance(r, Ruleset)
        }
        self.modes = {n: m for n, m in library.catalogue("modes").items() if isinstance(m, Mode)}
        self._files = {"rulesets": library.files("rulesets"), "modes": library.files("modes")}
        self._won: set[str] = set()  # as of the last call of `offers`
        packs = {folder: name for name, folder in library.packs([]).items()}
        self._packs = {n: packs.get(path.parent.parent) for n, path in self._files["modes"].items()}

    def offers(self, chosen_ruleset: str, tables: Tables) -> list[Offer]:
        """Return the cards of the modes and rulesets, in display order.

        Modes are played on the chosen ruleset. If that ruleset has a card of its own, they are
        played on the usual ruleset instead.
        """
        chosen = self.rulesets.get(chosen_ruleset)
        if not chosen or "card" in chosen.model_fields_set:
            chosen_ruleset = USUAL_RULESET
        self._won = modes_won(tables)
        offers = [*self._of_modes(chosen_ruleset, tables), *self._of_rulesets(tables)]
        shown = [replace(o, group=o.card.group) for o in offers if o.card.group != "none"]
        return sorted(shown, key=lambda offer: offer.card.order)

    def _of_rulesets(self, tables: Tables) -> Iterator[Offer]:
        for name, ruleset in self.rulesets.items():
            if "card" in ruleset.model_fields_set and ruleset.mode in self.modes:
                game = self._game(name, ruleset.mode, tables)
                game = replace(
                    game, id=f"ruleset.{name}", theme=ruleset.theme if ruleset.panel else ""
                )
                yield self._on_card(game, "rulesets", name, ruleset)

    def _of_modes(self, chosen: str, tables: Tables) -> Iterator[Offer]:
        for name, mode in self.modes.items():
            is_under = mode.card.under != name and mode.card.under in self.modes
            if is_under or not (ruleset := self._ruleset_for(mode, chosen)):
                continue
            game = self._game(ruleset, name, tables)
            choices = []
            if mode.opponents != "none" and not mode.bot:
                choices = [self._game(ruleset, name, tables, bot) for bot in BOTS]
                friend = self._game(ruleset, name, tables, PERSON)
                if mode.opponents == "versus" and mode.card.group == "versus":
                    art = "II...SS/.....S./......./O.....T/OOL.ZTT/OLL.ZZT"
                    card = mode.card.model_copy(update={"art": art, "order": mode.card.order + 1})
                    yield replace(friend, title=tr("Friend"), card=card)
                elif not mode.match_rules.is_crowd:
                    choices.append(friend)
            # Find the modes that share this card. The mode itself is one of them, unless it is
            # already listed once for each opponent.
            kin = {
                other: its
                for other, its in self.modes.items()
                if its.card.under == name or (other == name and not choices)
            }
            for other in sorted(kin, key=lambda other: kin[other].card.order):
                if its_ruleset := self._ruleset_for(kin[other], chosen):
                    choices.append(self._game(its_ruleset, other, tables))
            game = replace(game, choices=tuple(choices))
            if game.is_campaign:
                won = sum(stage.is_won for stage in choices)
                status = tr("{won} of {count} stages", won=won, count=len(choices))
                game = replace(game, status=status, medal=min(stage.medal for stage in choices))
            elif game.locked_by:
                game = replace(game, status=tr("Locked"))
            yield self._on_card(game, "modes", name, mode)

    def _ruleset_for(self, mode: Mode, chosen: str) -> str | None:
        names = [mode.ruleset] if mode.ruleset else [chosen, USUAL_RULESET, *self.rulesets]
        return next(
            (n for n in names if n in self.rulesets and can_be_played(mode, self.rulesets[n])), None
        )

    def _on_card(self, game: Offer, kind: Kind, name: str, document: Mode | Ruleset) -> Offer:
        card = document.card
        picture = card.picture and file_beside(self._files[kind][name], card.picture)
        title = tr_content(card.title) or title_of(name, document)
        about = tr_content(card.description or document.description)
        return replace(game, title=title, about=about, card=card, picture=picture or None)

    def _game(self, ruleset: str, name: str, tables: Tables, opponent: str = "") -> Offer:
        """Return the offer of a mode on a ruleset, against `opponent`.

        With no opponent, the offer counts the games played alone or against any bot.
        """
        mode = self.modes[name]
        played = {
            category: results
            for category, results in tables.items()
            if category.mode == name
            and (category.opponent == opponent if opponent else category.opponent not in PEOPLE)
        }
        games = self._standard_games(ruleset, name, played)
        status = _status(mode, games, names_the_bot=not opponent)
        is_own_ruleset = bool(mode.ruleset) or "card" in self.rulesets[ruleset].model_fields_set
        if not games:
            status = self._status_elsewhere(ruleset, name, played, is_own_ruleset) or status
        is_usual = is_own_ruleset or ruleset == USUAL_RULESET
        medals = medals_for(self.rulesets[ruleset], name, mode)
        is_friend = opponent == PERSON
        return Offer(
            id=f"mode.{name}.{opponent}" if opponent else f"mode.{name}",
            title=word_for("none" if is_friend else opponent) if opponent else title_of(name, mode),
            about="" if opponent else tr_content(mode.description),
            status=status,
            rules="" if is_usual else title_of(ruleset, self.rulesets[ruleset]),
            medal=max((medal_of(medals, *game) for game in games), default=0),
            request=Request(ruleset, name, bot="none" if is_friend else None),
            bot="" if is_friend else opponent,
            is_stage=bool(mode.next or mode.after),
            is_won=name in self._won,
            locked_by=tuple(title_of(n, self.modes.get(n)) for n in still_to_win(mode, self._won)),
            card=mode.card,
        )

    def _standard_games(
        self, ruleset: str, name: str, played: Tables
    ) -> list[tuple[Category, Result]]:
        """Return those of a mode's games that were on this ruleset, with nothing changed."""
        mode = self.modes[name]
        own_mods = [*map(plain_name, mode.mods), self._packs.get(name) or ""]
        files = self._files["rulesets"].get(ruleset), self._files["modes"].get(name)
        return [
            (category, result)
            for category, results in played.items()
            if category.ruleset == ruleset and is_standard(category, mode, own_mods, files)
            for result in results
        ]

    def _status_elsewhere(self, ruleset: str, name: str, played: Tables, only_own: bool) -> str:
        """Return a status that points to the player's results on another ruleset, or in Records.

        This is so that results never seem to be lost. Return "" if there are none to point to.
        """
        for other in () if only_own else dict.fromkeys(category.ruleset for category in played):
            document = self.rulesets.get(other)
            has_own_card = document and "card" in document.model_fields_set
            if not has_own_card and (games := self._standard_games(other, name, played)):
                status = _status(self.modes[name], games, names_the_bot=True)
                return tr("{name}: {text}", name=title_of(other, document), text=status)
        is_changed = any(category.ruleset == ruleset for category in played)
        return tr("See Records") if is_changed else ""


def _status(mode: Mode, games: list[tuple[Category, Result]], *, names_the_bot: bool) -> str:
    results = [result for _, result in games]
    if not games:
        return tr("Not played yet")
    if mode.card.shows == "rows":
        return tr("{count} rows so far", count=f"{sum(result.lines for result in results):,}")
    if mode.match_rules.has_two_sides:
        beaten = {
            category.opponent for category, result in games if result.won and not result.marks
        }
        if names_the_bot and (bots := [bot for bot in BOTS if bot in beaten]):
            return tr("Beat {bot}", bot=word_for(bots[-1]))
        return tr("Won {wins} of {count}", wins=sum(r.won for r in results), count=len(results))
    category = games[0][0]
    best = next(iter(ranked(category, results)), None)
    return tr("Best {best}", best=result_text(category, best)) if best else tr("No record yet")
