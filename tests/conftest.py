import atexit
import gc
import sys

import pytest
from hypothesis import HealthCheck, settings

from game.base.language import speak
from game.features import install_features
from tests.desktop import Desktop

install_features()
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These press keys through an X server.
collect_ignore = [] if sys.platform == "linux" else ["ui", "test_end_to_end.py"]


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the modules
    gc.set_threshold(20_000, 20, 20)  # Boards make many small objects, and few cycles.


@pytest.fixture(scope="session")
def desktop():
    """An X server of our own, so that no test presses keys on the real one."""
    desktop = Desktop()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", desktop.name)
        yield desktop
    atexit.register(desktop.close)  # pyglet never closes its connection, and dies if it is cut.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that no test sees or touches the real one."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("QUADFALL_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("game.checks.mod.TICKS", 720)  # a shorter game
    speak("en")
    return folder
