"""Synthesises every sound effect and the music, into assets/sounds/ and assets/music/.

python tools/make_sounds.py
"""

import wave
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parent.parent / "assets"
RATE = 16_000  # enough for these soft timbres, and it lets 80 seconds of music fit in 3 MB
dice = np.random.default_rng(4)

BELL = [(1, 1), (2, 0.35), (3, 0.12), (4.01, 0.05)]
KEYS = [(1, 1), (2, 0.22), (3, 0.06)]
WOOD = [(1, 1), (3.9, 0.2)]
ROUND = [(1, 1), (2, 0.3)]
FANFARE = [(65, 72, 77, 81), (67, 74, 79, 83), (60, 72, 79, 84, 88, 91, 96)]


def clock(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def shaped(sound, attack=0.003, release=0.02):
    """Fade both ends, so that nothing clicks."""
    t = np.arange(len(sound)) / RATE
    return sound * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release)


def note(midi, seconds, partials=BELL, decay=5.0, attack=0.003):
    t, hertz = clock(seconds), 440 * 2 ** ((midi - 69) / 12)
    sound = sum(
        level * np.sin(2 * np.pi * hertz * ratio * t) * np.exp(-t / seconds * decay * ratio**0.5)
        for ratio, level in partials
        if hertz * ratio < RATE / 2
    )
    return shaped(sound, attack, min(seconds / 3, max(0.02, attack)))


def sweep(start_hertz, end_hertz, seconds):
    t = clock(seconds)
    phase = np.cumsum(np.geomspace(start_hertz, end_hertz, len(t))) / RATE
    return shaped(np.sin(2 * np.pi * phase) * np.exp(-4 * t / seconds))


def noise(seconds, smoothing):
    t = clock(seconds)
    hiss = np.convolve(dice.normal(size=len(t)), np.hanning(smoothing + 2), "same")
    return shaped(hiss / np.abs(hiss).max() * np.exp(-5 * t / seconds))


def mix(*timed):
    """Add up (start in seconds, sound) pairs."""
    out = np.zeros(max(int(start * RATE) + len(sound) for start, sound in timed))
    for start, sound in timed:
        out[int(start * RATE) :][: len(sound)] += sound
    return out


def run(midis, gap, seconds, partials=BELL):
    return mix(*((i * gap, note(midi, seconds, partials)) for i, midi in enumerate(midis)))


def effects():
    """Each with its peak level. They are quiet enough to sound together over the music."""
    return {
        "move": (note(81, 0.035, WOOD), 0.10),
        "turn": (mix((0, sweep(520, 780, 0.06)), (0, 0.2 * noise(0.02, 2))), 0.13),
        "lock": (mix((0, sweep(240, 140, 0.08)), (0, 0.3 * noise(0.03, 8))), 0.20),
        "drop": (mix((0, sweep(190, 55, 0.16)), (0, 0.5 * noise(0.07, 5))), 0.30),
        "hold": (run([67, 74], 0.04, 0.11, KEYS), 0.16),
        "clear": (run([72, 76, 79], 0.035, 0.32), 0.26),
        "quad": (run([60, 67, 72, 76, 79, 84], 0.04, 0.5), 0.30),
        "spin": (mix((0, sweep(400, 1300, 0.14)), (0.07, note(86, 0.25))), 0.16),
        "perfect": (
            mix(*((0.3 * i, run(chord, 0.04, 0.9)) for i, chord in enumerate(FANFARE))),
            0.30,
        ),
        "level": (run([67, 72, 74, 79], 0.09, 0.3, KEYS), 0.18),
        "garbage": (mix((0, sweep(70, 130, 0.2)), (0, 0.6 * noise(0.18, 24))), 0.26),
        "attack": (sweep(1100, 300, 0.18), 0.12),
        "boom": (mix((0, sweep(120, 35, 0.45)), (0, noise(0.45, 14))), 0.28),
        "warning": (run([70, 70], 0.13, 0.1, ROUND), 0.14),
        "count": (note(72, 0.16, KEYS), 0.22),
        "go": (note(84, 0.35), 0.24),
        "won": (run([60, 64, 67, 72, 76, 79, 84], 0.085, 0.6, KEYS), 0.30),
        "lost": (run([64, 60, 57, 52, 45], 0.13, 0.55, KEYS), 0.28),
        "knockout": (
            mix((0, sweep(900, 60, 0.35)), (0, noise(0.3, 6)), (0.05, note(48, 0.6))),
            0.30,
        ),
        "medal": (run([79, 84, 88, 91, 96], 0.06, 0.7), 0.2),
        "select": (note(79, 0.04, WOOD), 0.09),
        "confirm": (run([76, 83], 0.05, 0.12, KEYS), 0.16),
    }


AM, F, C, G = (45, 60, 64, 67), (41, 57, 60, 64), (48, 59, 64, 67), (43, 59, 62, 69)
DM, EM = (38, 57, 60, 65), (40, 59, 62, 67)
CHORDS = (
    [AM, F, C, G, AM, F, DM, EM] * 2 + [F, G, EM, AM, DM, G, C, C] + [F, EM, DM, AM, F, C, DM, EM]
)

# A bar to a group, a quaver to a mark: a note of the scale, or "." to let the last one ring.
SCALE = dict(zip("gabCDEFGAH", (67, 69, 71, 72, 74, 76, 77, 79, 81, 84), strict=True))
TUNE = [
    "........",
    "........",
    "........",
    "......gb",
    "a..C.E..",
    "..DC.a..",
    "........",
    "....b.g.",
    "a..C.E..",
    "D.C.a...",
    "g..C.E.G",
    "D.......",
    "E..G.A..",
    "G.E.C...",
    "D..F.E.C",
    "b.......",
    "A..G.E..",
    "D.E.G...",
    "G..E.D.b",
    "C...a...",
    "F..E.D..",
    "D.E.G.A.",
    "G..E....",
    "......DE",
    "C....a..",
    "b....g..",
    "a..D.F..",
    "E.......",
    "..C.E.A.",
    "G...E...",
    "D..C.a..",
    "b.......",
]


DIVE = [
    "a.aC.a.E",
    "D.C.a...",
    "C.CE.C.G",
    "D.b.g...",
    "a.aC.a.E",
    "G.E.C.E.",
    "F.E.D.a.",
    "b...E...",
]
DRIFT = [
    "A...G...",
    "G.....D.",
    "E...G...",
    "E.......",
    "F...E.D.",
    "D.......",
    "E...G...",
    "........",
]


def music(beats_a_minute, chords, tune, drummed, key=0):
    """`drummed` are the bars that have drums, and `key` shifts it by semitones."""
    parts, beat = [], 60 / beats_a_minute
    for bar, ((root, *chord), marks) in enumerate(zip(chords, tune, strict=True)):
        start, drums = bar * 4 * beat, bar in drummed
        for midi in chord:
            for detune in (-0.05, 0.05):
                pad = note(key + midi + detune, 4.8 * beat, KEYS, decay=0.5, attack=0.7)
                parts.append((start, 0.05 * pad))
        for at, step, beats in [(0, 0, 1.5), (1.5, 0, 1), (3, 7, 1)]:
            parts.append(
                (start + at * beat, 0.3 * note(key + root + step, beats * beat, ROUND, 2, 0.01))
            )
        for quaver, mark in enumerate(marks):
            when = start + (quaver + 0.12 * (quaver % 2)) * beat / 2
            if mark != ".":
                parts.append((when, 0.26 * note(key + SCALE[mark], 3 * beat, KEYS, 4, 0.008)))
            if quaver in (0, 2, 3, 5, 6):
                pluck = note(key + chord[(quaver + bar) % 3], beat, WOOD)
                parts.append((when, dice.uniform(0.06, 0.1) * pluck))
            if drums and quaver % 2:
                parts.append((when, dice.uniform(0.015, 0.03) * noise(0.05, 1)))
            if drums and quaver in (0, 4):
                parts.append((when, 0.22 * sweep(110, 45, 0.14)))
    dry = mix(*parts)
    wet = mix((0, dry), (0.75 * beat, 0.22 * dry), (1.5 * beat, 0.08 * dry))
    # What rings on past the end is added to the start, so that the loop has no seam.
    length = int(len(chords) * 4 * beat * RATE)
    return mix((0, wet[:length]), (0, wet[length:]))


def save(name, sound, peak):
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound / np.abs(sound).max() * peak * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    for name, (sound, peak) in effects().items():
        save(f"sounds/{name}", sound, peak)
    save("music/aurora", music(96, CHORDS, TUNE, range(4, 28)), 0.3)
    save(
        "music/deep", music(138, CHORDS[:16] + CHORDS[:8], TUNE[8:16] + DIVE * 2, range(24), 3), 0.3
    )
    save("music/dusk", music(72, CHORDS[16:], DRIFT + TUNE[24:], (), -2), 0.26)
