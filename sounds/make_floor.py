"""Floorcade's sounds: `python -m sounds.make_floor`."""

from sounds.synth import layer, melody, noise, save, tone

if __name__ == "__main__":
    save(
        "floor",
        {
            "join": (melody((67, 74, 79), 0.05, 0.16, "square"), 0.4),
            "count": (tone(72, 0.14, "square", decay=2), 0.35),
            "go": (layer((0, tone(84, 0.4, "square")), (0, tone(72, 0.4, "square"))), 0.45),
            "pause": (melody((84, 76, 84, 76), 0.06, 0.09, "square"), 0.3),
            "whistle": (melody((91, 88, 91, 88, 91, 88, 91), 0.045, 0.09, "sine"), 0.4),
            "win": (melody((72, 76, 79, 84, 79, 84, 88, 91), 0.1, 0.4, "square"), 0.5),
            "lose": (melody((67, 66, 65, 60), 0.18, 0.4, "saw"), 0.4),
            "error": (melody((50, 46), 0.13, 0.2, "square"), 0.4),
            "step": (tone(76, 0.03, "square"), 0.16),
            "turn": (tone(79, 0.05, "square", to=86), 0.2),
            "bump": (tone(48, 0.07, "square", to=43), 0.28),
            "thud": (layer((0, tone(45, 0.12, "sine", to=33)), (0, noise(0.05, 900) * 0.5)), 0.55),
            "rumble": (layer((0, noise(0.4, 220, 3)), (0, tone(36, 0.35, "saw") * 0.4)), 0.6),
            "clear": (melody((76, 80, 83, 88), 0.04, 0.18, "square"), 0.4),
            "point": (tone(88, 0.09, "soft"), 0.28),
            "coin": (layer((0, tone(86, 0.07, "square")), (0.06, tone(93, 0.25, "square"))), 0.32),
            "eat": (tone(64, 0.09, "square", to=81), 0.32),
            "jump": (tone(60, 0.16, "square", to=79, decay=2.5), 0.3),
            "flap": (layer((0, noise(0.09, 1800)), (0, tone(62, 0.08, "sine", to=74) * 0.6)), 0.35),
            "flip": (layer((0, tone(72, 0.07, "saw", to=60)), (0.05, tone(60, 0.1, "saw", to=81))), 0.3),
            "dash": (layer((0, tone(48, 0.25, "saw", to=72)), (0, noise(0.25, 2500) * 0.4)), 0.35),
            "bounce": (tone(74, 0.08, "square"), 0.35),
            "smash": (layer((0, tone(91, 0.22, "saw", to=55)), (0, noise(0.2, 4000))), 0.5),
            "crash": (layer((0, noise(0.45, 1200, 5)), (0, tone(50, 0.35, "square", to=28) * 0.5)), 0.6),
        },
    )
