"""Plays sound effects and the music. Without a sound device it does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyglet import media

from game.config.schema import Volume
from game.paths import ASSETS, files_by_id

USUAL_MUSIC = ASSETS / "music" / "aurora.wav"
VOICES = 8
"""More effects than this at once would only be noise, and could clip."""


class Audio:
    def __init__(self) -> None:
        self._volume = Volume()
        self._sources: dict[str, media.Source | None] = {}
        self._voices: list[media.Player] = []
        self._music: media.Player | None = None
        self._tune = ""
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._silent = "silent" in type(driver).__module__
        if not self._silent:
            # Load and play now, so that the first sound costs no more than any other.
            for name, path in files_by_id(ASSETS / "sounds", ".wav").items():
                self._sources[name] = _load(path)
            with self._device():
                self._start("select", 0, 0)

    def set_volume(self, volume: Volume) -> None:
        self._volume = volume
        if not self._silent:
            with self._device():
                self._tend_music()

    def play(self, name: str, semitones: float = 0) -> None:
        """A bundled sound, or a WAV file. One that cannot be loaded is not heard."""
        if not (self._silent or self._volume.mute) and self._volume.effects_percent:
            with self._device():
                self._start(name, self._volume.effects_percent / 100, semitones)
                if self._music is None:  # The device may just have come back.
                    self._tend_music()

    def play_music(self, name: str) -> None:
        """Loop this file from now on. One that cannot be loaded is silence."""
        if name != self._tune:
            self._tune = name
            with self._device():
                if self._music:
                    self._music.delete()
            self._music = None
            self.set_volume(self._volume)

    def forget(self) -> None:
        """Have the files of mods and themes read again."""
        self._sources = {name: s for name, s in self._sources.items() if _is_bundled(name)}
        if not _is_bundled(self._tune):
            self.play_music("")

    def close(self) -> None:
        players, self._voices, self._music = [*self._voices, self._music], [], None
        for player in filter(None, players):
            try:
                player.delete()
            except Exception:
                player._audio_player = None  # Or pyglet would try again as Python exits.

    @contextmanager
    def _device(self) -> Iterator[None]:
        """A device can be unplugged at any time, and pyglet's drivers then raise anything."""
        try:
            yield
        except Exception:
            self.close()

    def _tend_music(self) -> None:
        level = 0 if self._volume.mute else self._volume.music_percent / 100
        if self._music is None and level and (source := self._source(self._tune)):
            self._music = media.Player()
            self._music.queue(source)
            self._music.loop = True
        if self._music:
            self._music.volume = level
            (self._music.play if level else self._music.pause)()

    def _source(self, name: str) -> media.Source | None:
        if name not in self._sources:
            self._sources[name] = _load(USUAL_MUSIC if name == "music" else Path(name))
        return self._sources[name]

    def _start(self, name: str, level: float, semitones: float) -> None:
        if source := self._source(name):
            while self._voices and (len(self._voices) >= VOICES or not self._voices[0].playing):
                self._voices[0].delete()
                del self._voices[0]
            self._voices.append(voice := media.Player())
            voice.volume, voice.pitch = level, 2 ** (max(-24, min(semitones, 24)) / 12)
            voice.queue(source)
            voice.play()


def _is_bundled(name: str) -> bool:
    return not Path(name).suffix or Path(name).parent == ASSETS / "music"


def _load(path: Path) -> media.Source | None:
    try:
        return media.load(str(path), streaming=False) if path.suffix.lower() == ".wav" else None
    except Exception:  # pyglet's decoders have no common error.
        return None
