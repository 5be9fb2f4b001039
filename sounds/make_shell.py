"""The launcher's and menus' sounds: `python -m sounds.make_shell`."""

from sounds.synth import layer, melody, noise, save, tone

if __name__ == "__main__":
    save(
        "shell",
        {
            "move": (layer((0, tone(81, 0.07)), (0, noise(0.015, 5000) * 0.4)), 0.4),
            "choose": (melody((72, 79, 84), 0.055, 0.25), 0.55),
            "back": (melody((76, 69), 0.06, 0.14), 0.45),
        },
    )
