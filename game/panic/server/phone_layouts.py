"""A station for each phone, with labels that no other phone in the session has."""

import random
from collections.abc import Collection

from game.panic.net.protocol import WireInput, WireLayout

ARM, START = 1, 2


def _pairs(firsts: str, seconds: str) -> list[str]:
    return [f"{first} {second}" for first in firsts.split() for second in seconds.split()]


_BUTTONS = _pairs(
    "Tickle Reboot Launch Polish Squash Summon Defrost Juggle",
    "Yeti Toaster Comet Walrus Gnome Noodle Robot Cactus",
)
_SWITCHES = _pairs(
    "Turbo Secret Wobbly Cosmic Sticky Haunted Royal Backup",
    "Fridge Banjo Magnet Sprinkler Beacon Kazoo Hatch Jelly",
)
_KNOBS = _pairs("Gravy Panic Goblin Laser Custard Thunder", "Level Dial Valve Flow")
_ZONES = (
    ("Nibble", "Lunch", "Feast"),
    ("Whisper", "Chat", "Opera"),
    ("Frosty", "Cosy", "Lava"),
    ("Snail", "Pony", "Rocket"),
)


def phone_layout(uuid: str, name: str, taken: Collection[str]) -> WireLayout:
    """The same phone gets the same station again, unless someone has since taken one of its labels."""
    rng = random.Random(uuid)

    def labels(words: list[str], count: int) -> list[str]:
        return sorted(rng.sample(words, len(words)), key=lambda label: label in taken)[:count]

    left, up, right = rng.choice(_ZONES)
    inputs = [
        WireInput(id=ARM, type="switch", sub_type="arm", label="Power"),
        WireInput(id=START, type="button", sub_type="big", label=f"Big {name.split()[1]}"),
        WireInput(id=3, type="knob", label=labels(_KNOBS, 1)[0], left=left, up=up, right=right),
        *(WireInput(id=4 + n, type="button", label=label) for n, label in enumerate(labels(_BUTTONS, 3))),
        *(WireInput(id=7 + n, type="switch", label=label) for n, label in enumerate(labels(_SWITCHES, 3))),
    ]
    return WireLayout(uuid=uuid, name=" ".join(name.split()[:2]), inputs=inputs, arm=ARM, start=START)
