"""Stage's cues, and the sounds and music that any story can name: `python -m sounds.make_stage`."""

import numpy as np

from sounds.synth import RATE, Samples, layer, melody, noise, save, tone


def bell(note: float, seconds: float) -> Samples:
    return layer((0, tone(note, seconds, "sine", decay=5)), (0, tone(note + 24, seconds / 4, "sine") * 0.18))


def chord(notes: tuple[int, ...], seconds: float) -> Samples:
    return layer(*((0, tone(note, seconds, "saw", decay=3)) for note in notes))


def swelling(samples: Samples) -> Samples:
    return np.asarray(samples * np.sin(np.linspace(0, np.pi, len(samples))) ** 2)


def looped(samples: Samples, seconds: float) -> Samples:
    """What rings past the end sounds at the start, so that the loop has no seam."""
    count = int(seconds * RATE)
    return np.asarray(np.pad(samples, (0, -len(samples) % count)).reshape(-1, count).sum(axis=0))


def lullaby() -> Samples:
    """A waltz for a music box."""
    beat = 0.62
    harmony = ((48, 55, 64), (45, 52, 60), (41, 53, 57), (43, 50, 59)) * 2
    tune = (76, 0, 79, 81, 0, 76, 77, 76, 72, 74, 0, 0, 76, 0, 79, 84, 83, 81, 77, 81, 72, 74, 0, 71)
    low = [
        ((bar * 3 + at) * beat, tone(note, 2.2) * 0.4)
        for bar, three in enumerate(harmony)
        for at, note in enumerate(three)
    ]
    high = [(at * beat, bell(note, 2)) for at, note in enumerate(tune) if note]
    return looped(layer(*low, *high), len(tune) * beat)


def hurry() -> Samples:
    beat = 0.21
    bass = [root + step for root in (45, 45, 41, 40) for step in (0, 12, 7, 12, 0, 12, 7, 12)] * 2
    tune = (69, 72, 76, 0, 74, 72, 71, 0, 69, 72, 77, 76, 71, 0, 68, 0)
    low = [(at * beat, tone(note, 0.3, "soft", decay=5)) for at, note in enumerate(bass)]
    ticks = [(at * beat, noise(0.04, 5000) * 0.2) for at in range(1, len(bass), 2)]
    high = [((32 + at * 2) * beat, bell(note, 0.9) * 0.7) for at, note in enumerate(tune) if note]
    return looped(layer(*low, *ticks, *high), len(bass) * beat)


def honks(*starts: float) -> Samples:
    return layer(*((at, tone(66 + 3 * (at * 10 % 2), 0.2, "square", to=71, decay=1.5)) for at in starts))


def bubbling(count: int, start: float = 0) -> Samples:
    pitches = np.random.default_rng(count).uniform(62, 82, count)
    return layer(
        *((start + at * 0.11, tone(note, 0.09, "sine", to=note + 9)) for at, note in enumerate(pitches))
    )


CUES = {
    "ask": (layer((0, melody((67, 72, 76), 0.09, 0.3)), (0.27, bell(84, 0.8))), 0.6),
    "vote": (tone(88, 0.035, "sine"), 0.25),
    "tap": (tone(79, 0.09, to=86), 0.5),
    "tick": (layer((0, tone(84, 0.08, "sine")), (0, noise(0.02, 3000) * 0.6)), 0.5),
    "drums": (layer(*((at * 0.045, noise(0.1, 1500) * (0.3 + at / 30)) for at in range(25))), 0.5),
    "winner": (
        layer((0, chord((60, 64, 67), 0.14)), (0.16, chord((60, 67, 72, 76), 0.9)), (0.16, noise(0.9, 7000))),
        0.6,
    ),
    "right": (layer(*((at * 0.08, bell(note, 0.9)) for at, note in enumerate((72, 76, 79, 84, 88)))), 0.6),
    "wrong": (
        layer((0, tone(55, 0.3, "saw", to=54, decay=1)), (0.32, tone(52, 0.8, "saw", to=48, decay=2))),
        0.45,
    ),
    "page": (swelling(noise(0.16, 2500, 0)), 0.2),
    "curtain": (layer((0, swelling(noise(1.0, 900, 0))), (0.1, melody((60, 67, 72, 76, 79), 0.1, 0.8))), 0.5),
    "join": (tone(76, 0.12, "sine", to=88), 0.35),
    "pause": (melody((72, 64), 0.1, 0.25), 0.4),
    "resume": (melody((64, 72), 0.1, 0.25), 0.4),
    "announce": (layer((0, bell(76, 1)), (0.35, bell(72, 1)), (0.7, bell(79, 1.3))), 0.6),
    "remark": (melody((83, 88), 0.05, 0.12, "sine"), 0.35),
    "ending": (
        layer(
            (0, chord((55, 59, 62), 0.3)),
            (0.3, chord((57, 60, 65), 0.3)),
            (0.6, chord((59, 62, 67), 0.3)),
            (0.9, chord((48, 60, 64, 67, 72), 1.8)),
        ),
        0.6,
    ),
}
FOR_STORIES = {
    "lullaby": (lullaby(), 0.7),
    "hurry": (hurry(), 0.7),
    "waves": (layer((0, swelling(noise(2.4, 700, 0))), (1.5, swelling(noise(2.2, 1100, 0)) * 0.7)), 0.35),
    "fall": (tone(96, 1.8, "sine", to=60, decay=0.6), 0.4),
    "splash": (
        layer((0, noise(1.4, 2200, 5)), (0, tone(43, 0.4, "sine", to=28)), (0, bubbling(7, 0.3) * 0.25)),
        0.7,
    ),
    "bubbles": (bubbling(12), 0.4),
    "boing": (layer(*((at * 0.16, tone(45, 0.2, to=62) * 0.7**at) for at in range(5))), 0.6),
    "chime": (layer(*((at * 0.14, bell(note, 1.3)) for at, note in enumerate((84, 91, 88, 96)))), 0.45),
    "stamp": (
        layer((0, tone(40, 0.2, "sine", to=30)), (0, noise(0.08, 1200)), (0.35, bell(93, 0.7) * 0.5)),
        0.7,
    ),
    "clank": (
        layer(
            *((at * 0.22, bell(note, 0.3)) for at, note in enumerate((70, 70.6, 75, 70))),
            (0, noise(0.05, 4000)),
        ),
        0.5,
    ),
    "whale": (
        layer((0, swelling(tone(50, 1.4, to=66, decay=0))), (1.0, swelling(tone(69, 1.8, to=47, decay=0)))),
        0.55,
    ),
    "honk": (honks(0, 0.3, 0.5, 0.9, 1.0), 0.45),
    "thunder": (layer((0, noise(0.3, 2500) * 0.6), (0.05, noise(2.8, 130, 3)), (0.7, noise(2, 90, 3))), 0.8),
    "rocket": (
        layer((0, swelling(noise(2.6, 320, 0))), (0.2, swelling(tone(36, 2.4, "saw", to=72, decay=0)) * 0.2)),
        0.7,
    ),
}

if __name__ == "__main__":
    save("stage", CUES | FOR_STORIES)
