"""Plays sound effects and the music. Without a sound device it does nothing."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from pyglet import media

from game.base.paths import ASSETS, files_by_id
from game.config.schema import Volume

USUAL_MUSIC = ASSETS / "music" / "aurora.wav"
VOICES = 8
"""The most effects that play at once. More would sound like noise, and could distort."""


class Audio:
    def __init__(self) -> None:
        self._volume = Volume()
        self._sources: dict[str, media.Source | None] = {}
        self._voices: list[media.Player] = []
        self._music: media.Player | None = None
        self._tune = ""
        self._is_paused = False
        driver = type(media.get_audio_driver()).__module__  # type: ignore[no-untyped-call]
        self._silent = "silent" in driver
        # PulseAudio opens a stream for each sound, which takes as long as a frame.
        self._thread = ThreadPoolExecutor(1) if "pulse" in driver else None
        self._waiting: deque[Future[None]] = deque(maxlen=VOICES)
        if not self._silent:
            # Load and play now, so that the first sound costs no more than any other.
            for name, path in files_by_id(ASSETS / "sounds", ".wav").items():
                self._sources[name] = _load(path)
            self._on_device(self._start, "select", 0, 0)

    def set_volume(self, volume: Volume) -> None:
        self._volume = volume
        self._on_device(self._tend_music)

    def set_paused(self, is_paused: bool) -> None:
        """Pause or resume the music."""
        if is_paused != self._is_paused:
            self._is_paused = is_paused
            self._on_device(self._tend_music)

    def play(self, name: str, semitones: float = 0) -> None:
        """Play a bundled sound, or a WAV file. One that cannot be loaded is not heard."""
        is_behind = len(self._waiting) == VOICES and not self._waiting[0].done()
        if self._volume.effects_percent and not (self._volume.mute or is_behind):
            self._on_device(self._start, name, self._volume.effects_percent / 100, semitones)

    def play_music(self, name: str) -> None:
        """Loop this music file from now on. If it cannot be loaded, no music plays."""
        if name != self._tune:
            self._tune = name
            self._on_device(self._stop_music)
            self._on_device(self._tend_music)

    def forget(self) -> None:
        """Forget the sounds of mods and themes, so that their files are read again."""
        self._sources = {name: s for name, s in list(self._sources.items()) if _is_bundled(name)}
        if not _is_bundled(self._tune):
            self.play_music("")

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)
            self._thread = None
        self._drop_players()

    def _on_device(self, job: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                job(*arguments)
            except Exception:  # pyglet may raise any error when a device is unplugged.
                self._drop_players()

        if self._thread:
            self._waiting.append(self._thread.submit(run))
        elif not self._silent:
            run()

    def _drop_players(self) -> None:
        players = [*self._voices, self._music]
        self._voices = []
        self._music = None
        for player in filter(None, players):
            try:
                player.delete()
            except Exception:
                # Otherwise pyglet would try to delete the player again when Python exits.
                player._audio_player = None

    def _stop_music(self) -> None:
        if self._music:
            self._music.delete()
        self._music = None

    def _tend_music(self) -> None:
        level = 0 if self._volume.mute or self._is_paused else self._volume.music_percent / 100
        if self._music is None and level and (source := self._source(self._tune)):
            self._music = media.Player()
            self._music.queue(source)
            self._music.loop = True
        if self._music:
            self._music.volume = level
            (self._music.play if level else self._music.pause)()

    def _source(self, name: str) -> media.Source | None:
        sources = self._sources
        if name not in sources:
            sources[name] = _load(USUAL_MUSIC if name == "music" else Path(name))
        return sources[name]

    def _start(self, name: str, level: float, semitones: float) -> None:
        if source := self._source(name):
            while self._voices and (len(self._voices) >= VOICES or not self._voices[0].playing):
                self._voices[0].delete()
                del self._voices[0]
            self._voices.append(voice := media.Player())
            if self._thread:
                voice.push_handlers(on_eos=partial(self._end_in_thread, voice))
            voice.volume = level
            voice.pitch = 2 ** (max(-24, min(semitones, 24)) / 12)
            voice.queue(source)
            voice.play()
        if self._music is None:  # The device may just have come back.
            self._tend_music()

    def _end_in_thread(self, voice: media.Player) -> bool:
        """Close a finished sound's stream in the audio thread.

        pyglet would otherwise close it during a frame. Returning True tells pyglet that the event
        has been handled.
        """
        self._on_device(voice.next_source)
        return True


def _is_bundled(name: str) -> bool:
    return not Path(name).suffix or Path(name).parent == ASSETS / "music"


def _load(path: Path) -> media.Source | None:
    try:
        return media.load(str(path), streaming=False) if path.suffix.lower() == ".wav" else None
    except Exception:  # pyglet's decoders share no exception class.
        return None
