"""macOS."""

import plistlib
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.ui.platforms.platform import Platform, usual_unless_likely

TIMER_SECONDS = 0.002
# If the next frame is further off than this, the timer sleeps until then.
SLEEP_FROM_SECONDS = 0.04

_CAN_BE_FULLSCREEN = 1 << 7  # NSWindowCollectionBehaviorFullScreenPrimary
_IS_FULLSCREEN = 1 << 14  # NSWindowStyleMaskFullScreen

# The keys that type a character, indexed by key code. A space marks the code of any other key.
_BY_CODE = "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `"
_F_CODE = _BY_CODE.index("F")
_ALERT = 'display alert "Quadfall" message (item 1 of words_given) as critical'


class MacOS(Platform):
    # Code 0 is a key, so the places are numbered from 1.
    places = {code + 1: name for code, name in enumerate(_BY_CODE) if name != " "}
    caps = {"F11": "Ctrl Cmd F", "Alt": "Option", "LAlt": "LOption", "RAlt": "ROption"}
    icon_sizes = (256,)
    scroll_direction = -1
    _is_asleep = False

    def load_libraries(self) -> None:
        """Import arcade, with pyglet set up for macOS.

        `dpi_scaling` keeps arcade's value, "stretch". With any other value, pyglet gets the size of
        a fullscreen window wrong.
        """
        import arcade  # noqa: F401
        import pyglet
        from pyglet.window.cocoa import pyglet_view

        view: Any = pyglet_view
        view.getSymbol = with_place(view.getSymbol, view.getModifiers)
        slow_down_timer(pyglet.app.platform_event_loop)

    def scale_of(self, screen: Any) -> float:
        """Return 1, because macOS measures windows in points and scales them itself."""
        return 1

    def refresh_rate(self, window: Any) -> float:
        try:
            return usual_unless_likely(window._nswindow.screen().maximumFramesPerSecond())
        except AttributeError:  # The window is on no screen, or macOS is older than 12.
            return usual_unless_likely(None)

    def set_fullscreen(self, window: Any, fullscreen: bool) -> None:
        """Use macOS's own fullscreen. pyglet's captures the first display and disables Cmd+Tab."""
        native = window._nswindow
        if fullscreen != bool(native.styleMask() & _IS_FULLSCREEN):
            native.setCollectionBehavior_(native.collectionBehavior() | _CAN_BE_FULLSCREEN)
            # Send the request through the event loop, because macOS ignores it until the loop runs.
            toggle = _cocoa().get_selector("toggleFullScreen:")
            native.performSelector_withObject_afterDelay_(toggle, None, 0.0)

    def expect_frame(self, seconds: float) -> None:
        """Have the timer that drives pyglet's loop sleep through a long wait."""
        import pyglet

        timer = getattr(pyglet.app.platform_event_loop, "_timer", None)
        was_asleep = self._is_asleep
        self._is_asleep = seconds > SLEEP_FROM_SECONDS
        if timer and (was_asleep or self._is_asleep):
            date = _cocoa().ObjCClass("NSDate").alloc().initWithTimeIntervalSinceNow_(seconds)
            timer.setFireDate_(date)
            date.release()

    def adopt(self, window: Any, shut_down: Callable[[], None]) -> None:
        """Have `shut_down` called when macOS is about to end the process.

        Cmd+Q, the Dock's Quit and logging out all end the process without leaving the event loop.
        """
        objc = _cocoa()
        self._class = objc.ObjCSubclass("NSObject", "QuadfallObserver")

        @self._class.method("v@")  # type: ignore[untyped-decorator]
        def applicationWillTerminate_(_observer: object, _notification: object) -> None:
            shut_down()

        self._observer = objc.ObjCClass("QuadfallObserver").alloc().init()
        objc.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
            self._observer,
            objc.get_selector("applicationWillTerminate:"),
            objc.CFSTR("NSApplicationWillTerminateNotification"),
            None,
        )

    def language(self) -> str | None:
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        try:
            return str(plistlib.loads(preferences.read_bytes())["AppleLanguages"][0])
        except (OSError, ValueError, LookupError):
            return None

    def open_in_editor(self, path: Path) -> None:
        subprocess.Popen(["open", "-t", path])

    def show_error(self, text: str) -> None:
        script = ["-e", "on run words_given", "-e", _ALERT, "-e", "end run"]
        subprocess.run(["osascript", *script, "--", text], check=False)


def _cocoa() -> Any:
    from pyglet.libs.darwin import cocoapy

    return cocoapy


def with_place(
    symbol_of: Callable[[Any], int | None], modifiers_of: Callable[[Any], int]
) -> Callable[[Any], int]:
    """Return a function like `symbol_of` that adds the key's place to its symbol.

    pyglet's own symbol is the character typed. Shift changes it, and it is None for a character
    such as an accented letter.
    """
    from pyglet.window import key

    # On macOS F11 shows the desktop, so Ctrl+Cmd+F, the usual fullscreen key, is reported as F11.
    fullscreen = key.MOD_CTRL | key.MOD_COMMAND

    def symbol_with_place(event: Any) -> int:
        code: int = event.keyCode()
        if code == _F_CODE and modifiers_of(event) & fullscreen == fullscreen:
            return key.F11
        return (code + 1) << 32 | (symbol_of(event) or 0)

    return symbol_with_place


def slow_down_timer(loop: Any) -> None:
    """Slow the timer that drives pyglet's loop on Apple silicon.

    By default it fires ten thousand times a second.
    """
    start = loop.nsapp_start
    loop.nsapp_start = lambda interval: start(max(interval, TIMER_SECONDS))
