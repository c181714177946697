import pytest
from hypothesis import HealthCheck, settings

from game.language import speak

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that no test sees or touches the real one."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("QUADFALL_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    speak("en")
    return folder
