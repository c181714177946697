"""The Tweak panel. It only writes config.toml, which the game follows as it always does."""

from functools import partial

from game.base.language import tr
from game.config.controls.setting import Setting
from game.config.reference import write_first_config
from game.engine.storage.schema_files import write_schemas
from game.ui import legend
from game.ui.app import PANEL_WIDTH, App
from game.ui.devices.press import Press
from game.ui.labels import title_of
from game.ui.options.installed import Installed
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, mixed
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import CARD_TITLE, FINE_PRINT, write
from game.ui.platforms import PLATFORM
from game.ui.screen import Screen
from game.ui.tweak import file_view, tabs
from game.ui.tweak.mode_form import ModeForm
from game.ui.tweak.row_list import RowList
from game.ui.widgets.widgets import Button, TextBox, Widget

PAGE_ROWS = 5


class TweakPanel(Screen):
    app: App

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.files.library.config_file
        self._file = app.files.library.config_file
        self.file_view = file_view.FileView(self._file)
        self.rows = RowList(app)
        self._installed = Installed(app)
        self._tab = "rules"
        self._search = ""
        self._mode_form: ModeForm | None = None
        self._by_tab: dict[str, list[Setting]] = {}
        self._read_from: object = None  # the Settings that `_by_tab` was made from
        self.refresh()
        self._show_tab(self._tab)

    # What is listed

    @property
    def _tabs(self) -> list[str]:
        is_fixed = any(screen.has_fixed_rules for screen in self.app.screens)
        return list(tabs.PERSONAL if is_fixed else tabs.TITLES)

    def _under(self, tab: str) -> list[Setting]:
        if tab not in self._by_tab:
            self._by_tab[tab] = tabs.settings_under(tab, self.app.settings, self._installed)
        return self._by_tab[tab]

    @property
    def _searched_for(self) -> str:
        is_typing = self.form.focus == "search" and self.form.typed is not None
        return ((self.form.typed or "") if is_typing else self._search).strip()

    def _listed(self) -> list[Setting]:
        search = self._searched_for
        if not search:
            return self._under(self._tab)
        found = [each for tab in self._tabs for each in self._under(tab) if each.matches(search)]
        return sorted(found, key=lambda each: search.casefold() not in each.title.casefold())

    def _changed(self) -> list[Setting]:
        """Return the changes that a saved mode would hold."""
        if "rules" not in self._tabs:
            return []
        has_mods = bool(self.app.settings.board.mods)
        of_the_game = self._under("rules") + (self._under("mods") if has_mods else [])
        return [s for s in of_the_game if s.is_changed and (s.waits or s.changes_the_game)]

    def refresh(self) -> None:
        if self._read_from is not self.app.settings:
            self._read_from = self.app.settings
            self._by_tab = {}
            if self._installed.is_stale:
                self._installed = Installed(self.app)
            self.file_view.look_again(self.app.seconds)
        if self._tab not in self._tabs:
            self._mode_form = None
            self._show_tab(self._tabs[0])
        before = [each.id for each in self.rows.settings]
        self.rows.settings = self._listed()
        if before != [each.id for each in self.rows.settings]:
            self.rows.first = 0
            self.rows.show(self.form.focus, self._list_area)

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        self._search = ""
        self.rows.settings = self._under(tab)
        self._focus(self.rows.settings[0].id if self.rows.settings else "search")

    def _focus(self, name: str) -> None:
        self.form.focus = name
        self.rows.show(name, self._list_area)

    def _find(self, text: str) -> None:
        self._search = text
        self.refresh()
        if self.rows.settings:
            self._focus(self.rows.settings[0].id)

    # Layout

    @property
    def _card(self) -> Rect:
        area = self.app.canvas.area
        return Rect(area.right + 4, 12, PANEL_WIDTH - 16, area.h - 24)

    @property
    def _inside(self) -> Rect:
        return self._card.inset(16, 8, 16, 6)

    @property
    def _list_area(self) -> Rect:
        return self._inside.inset(0, 160, 0, file_view.HEIGHT + 86)

    def widgets(self) -> list[Widget]:
        inside = self._inside
        close = Button(
            "close",
            inside.head(48).inset(0, 8, 0, 8).right_end(110),
            f"{tr('Close')} ({'B' if self.app.using_pad else 'Esc'})",
            self.back,
            "link",
        )
        if self._mode_form:
            layout = self._mode_form.content().laid_out(self.app.canvas, inside.inset(0, 56, 0, 0))
            return [*layout.widgets, close]
        places = inside.inset(0, 50, 0, 0).head(36).columns(len(self._tabs), 4)
        open_tab = "" if self._searched_for else self._tab
        box = inside.inset(0, 92, 0, 0).head(36)
        left, right = inside.inset(0, 0, 0, 28).foot(42).columns(2, 10)
        return [
            close,
            *(
                Button(f"tab.{tab}", rect, tr(tabs.TITLES[tab]), show, chosen=tab == open_tab)
                for tab, rect in zip(self._tabs, places, strict=True)
                for show in [partial(self._click_tab, tab)]
            ),
            TextBox(
                "search", box, self._search, self._find, "/", prompt=tr("Search every setting")
            ),
            *self._restart_button(),
            *self.rows.rows(self._list_area, self.form.focus),
            Button("open", left, tr("Open the file"), self._open_the_file),
            Button(
                "mode",
                right,
                tr("Save as a mode"),
                self._ask_for_a_name,
                "primary",
                enabled=bool(self._changed()),
            ),
        ]

    @property
    def _note_area(self) -> Rect:
        return self._inside.inset(0, 131, 0, 0).head(26)

    def _restart_button(self) -> list[Widget]:
        if not (restart := self.app.screens[-1].restart_for_changes):
            return []
        return [Button("restart", self._note_area.right_end(110), tr("Restart"), restart)]

    # Actions

    def _click_tab(self, tab: str) -> None:
        self._show_tab(tab)
        self.form.focus = f"tab.{tab}"

    def _open_the_file(self) -> None:
        write_first_config(self._file)
        write_schemas(self.app.files.library)
        try:
            PLATFORM.open_in_editor(self._file)
        except OSError:
            self.app.notices.post(
                "editor", tr("No editor could be started"), [str(self._file)], "bad"
            )

    def _ask_for_a_name(self) -> None:
        if changed := self._changed():
            self._mode_form = ModeForm(self.app, changed, self.back)
            self.form.focus = "save" if self.app.using_pad else "name"
            if not self.app.using_pad:
                self.form.begin_typing(opened_by=" ")

    def back(self) -> None:
        if self._mode_form:
            self._mode_form = None
            self.form.focus = "mode"
        elif self._search:
            self._show_tab(self._tab)
        else:
            self.app.close_panel()

    def let_go(self) -> None:
        self.form.stop_typing(keep=False)

    # Input

    def press(self, press: Press) -> None:
        self.refresh()  # An earlier press in this frame may have changed a value.
        form = self.form
        if self._mode_form:
            was_naming = form.typed is not None
            super().press(press)
            if was_naming and form.typed is None and press.menu_move == "accept":
                self._mode_form.save()
        elif form.typed is not None:
            if press.menu_move in ("up", "down"):
                is_searching = form.focus == "search"
                form.stop_typing(keep=True)
                if not is_searching:
                    self._move(press)
            else:
                form.press(press)
        elif not self._take_shortcut(press):
            self._move(press)

    def _take_shortcut(self, press: Press) -> bool:
        if press.name in ("Tab", "back") and not press.ctrl:
            self.app.give_keys_to_the_panel(False)
        elif press.name in ("leftshoulder", "rightshoulder", "Tab"):
            step = -1 if press.menu_move == "previous" else 1
            self._show_tab(self._tabs[(self._tabs.index(self._tab) + step) % len(self._tabs)])
        elif press.name == "/" or (press.ctrl and press.name == "F"):
            self.form.focus = "search"
            self.form.begin_typing(opened_by="/")
        elif press.name == "y" or (press.ctrl and press.name == "S"):
            self._ask_for_a_name()
        else:
            return False
        return True

    def _move(self, press: Press) -> None:
        """Move through the whole list, although the form knows only the rows that are shown."""
        settings = self.rows.settings
        index = self.rows.index_of(self.form.focus)
        steps = {"up": -1, "down": 1, "PageUp": -PAGE_ROWS, "PageDown": PAGE_ROWS}
        step = steps.get(press.menu_move or press.name, 0)
        if index is not None and step and 0 <= index + step // abs(step) < len(settings):
            self.app.audio.play("select")
            self._focus(settings[max(0, min(index + step, len(settings) - 1))].id)
            return
        self.rows.show(self.form.focus, self._list_area)
        super().press(press)
        self.rows.show(self.form.focus, self._list_area)

    def point(self, x: float, y: float) -> None:
        """The focus does not follow the mouse here, or rows would open and close under it."""

    def click(self, x: float, y: float, *, primary: bool) -> None:
        super().click(x, y, primary=primary)
        self.rows.show(self.form.focus, self._list_area)

    def scroll(self, step: int) -> None:
        if self.form.typed is None:
            self.rows.scroll(-step, self._list_area)

    # Painting

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        inside = self._inside
        has_keys = self.app.is_tweaking
        edge = look["edge"] if has_keys else faded(look["edge"], 0.4)
        canvas.box(self._card, mixed(look["background"], look["panel"], 0.4), 16, edge, 1.5)
        self._paint_heading(canvas, look)
        self.form.paint(canvas, look)
        if self._mode_form:
            self._mode_form.content().laid_out(canvas, inside.inset(0, 56, 0, 0)).paint(look)
        else:
            self.rows.paint(canvas, look, self._list_area, self.form.focus)
            self._paint_note(canvas, look)
            place = inside.inset(0, 0, 0, 78).foot(file_view.HEIGHT)
            is_sound = not {"save", "problems"} & self.app.notices.shown.keys()
            self.file_view.paint(canvas, look, place, self.app.seconds, is_sound=is_sound)
            legend.paint_strip(canvas, look, self._keys(), self._card.foot(34).inset(4, 0, 4, 0))
        if not has_keys:
            canvas.box(self._card.inset(0, 0, 0, 34), faded(look["background"], 0.45), 16)

    def _paint_heading(self, canvas: Canvas, look: Look) -> None:
        heading = self._inside.head(48)
        title = tr("Tweak")
        write(canvas, look, title, heading, CARD_TITLE)
        if count := len(self._changed()):
            text = tr("{count} changed", count=count)
            x = heading.x + canvas.measure(title, CARD_TITLE.size, True) + 12
            pill = Rect(x, heading.cy - 11, canvas.measure(text, 14, True) + 20, 24)
            canvas.box(pill, faded(look["accent"], 0.16), 12, faded(look["accent"], 0.6))
            canvas.text(text, pill.cx, pill.cy, 14, look["accent"], bold=True, align="centre")

    def _paint_note(self, canvas: Canvas, look: Look) -> None:
        """Say what a change would do to the game that is being played."""
        screen = self.app.screens[-1]
        area = self._note_area
        can_cost = any(each.changes_the_game for each in self.rows.settings)
        colour = "muted"
        if screen.restart_for_changes:
            text = tr("Some changes wait for the next game.")
            area = area.inset(0, 0, 118, 0)
            colour = "sky"
        elif can_cost and screen.could_set_a_record:
            text = tr("Change one of these, and this game sets no record.")
            colour = "accent"
        elif "rules" not in self._tabs:
            text = tr("The rules are fixed here.")
        elif not self.rows.settings:
            return
        elif self._tab == "rules" and not self._is_beside_a_game:
            settings = self.app.settings
            name = title_of(settings.ruleset_id, settings.ruleset)
            text = tr("These change every game with {name} rules.", name=name)
        elif can_cost or any(each.waits for each in self.rows.settings):
            text = tr("Games with changed rules keep records of their own.")
        else:
            text = tr("These never cost a record.")
        write(canvas, look, text, area.inset(4, 0, 0, 0), FINE_PRINT.in_colour(colour))

    @property
    def _is_beside_a_game(self) -> bool:
        return any(screen.request for screen in self.app.screens)

    def _keys(self) -> list[legend.Entry]:
        if not self.app.is_tweaking:
            keys = self.app.settings.keys.keys.get("tweak", ())[:1]
            return [(key, tr("Back to the panel")) for key in keys]
        if self.app.using_pad:
            return [
                ("LB RB", tr("Page")),
                ("X", tr("Reset")),
                ("Y", tr("Save")),
            ]
        return [
            ("Tab", tr("Play on") if self._is_beside_a_game else tr("Menu")),
            ("← →", tr("Change")),
            ("Del", tr("Reset")),
        ]
