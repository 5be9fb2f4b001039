"""The cast and props of Stage's illustrations. Each is drawn about its own origin, facing right."""

import random

from assets.make_stage_kit import CREAM, DARK, GOLD, LAMP, RED, at, box, disc, glow, line, oval, shaded, shape

SKIN, WHITE, ORANGE, WOOD = "#f0b48c", "#f4f2ff", "#ff8a3d", "#8a5238"
_ROUND = "M-100 0a100 100 0 1 0 200 0a100 100 0 1 0-200 0Z"
_INK = "#5b4632"


def _eyes(look: tuple[float, float], size: float = 1) -> str:
    x, y = look
    eye = oval(0, 0, 13, 16, "#fff") + disc(x, y, 8.5 / size, DARK) + disc(x + 3, y - 3, 2.6, "#fff")
    return at(-31, -10, eye, size=size) + at(31, -10, eye, size=size)


_SHUT = line("M-45-10q14 13 28 0M17-10q14 13 28 0", _INK, 5)
_MERRY = line("M-45-6q14-18 28 0M17-6q14-18 28 0", _INK, 5)
_SMILE = line("M-20 32q20 20 40 0", _INK, 5)
_WORRY = line("M-46-30q14-2 26-12M46-30q-14-2-26-12", _INK, 4)
FACES = {
    "asleep": _SHUT + line("M-12 36q12 9 24 0", _INK, 5),
    "content": _SHUT + _SMILE,
    "happy": _MERRY + shape("M-27 26H27Q24 60 0 60T-27 26Z", "#7a2f3a") + oval(0, 52, 13, 7, "#ff8f8f"),
    "calm": _eyes((3, 1)) + _SMILE,
    "sheepish": _eyes((4, 3)) + _WORRY + line("M-20 40q7-8 14 0t14 0t14-2", _INK, 5),
    "startled": _eyes((0, 0), 1.3)
    + line("M-46-42q14-10 28-4M46-42q-14-10-28-4", _INK, 4)
    + oval(0, 44, 13, 17, "#7a2f3a"),
    "cross": _eyes((4, 2))
    + line("M-48-34L-16-22M48-34L16-22", _INK, 6)
    + line("M-18 46q18-14 36 0", _INK, 5),
    "sad": _eyes((2, -5))
    + _WORRY
    + line("M-15 45q15-12 30 0", _INK, 5)
    + shape("M-42 8q-12 20 0 22q12-2 0-22Z", "#7cc4ff"),
}


def moon(x: float, y: float, radius: float, mood: str, turn: float = 0, halo: float = 3) -> str:
    body = shaded(_ROUND, (-60, -80, 70, 90), "#fffdf0", "#ffeeb5", "#f3cd7c")
    body += shape("M71-71A100 100 0 0 1-71 71A118 118 0 0 0 71-71Z", "#d9a85c", 0.35)
    for across, down, size in (
        (-52, -58, 14),
        (18, -72, 10),
        (66, -38, 12),
        (-76, 26, 9),
        (52, 62, 13),
        (-34, 74, 8),
        (-18, -80, 5),
    ):
        body += disc(across, down, size, "#dcb468", 0.55) + disc(
            across + size * 0.15, down + size * 0.2, size * 0.75, "#f6dc9c"
        )
    cheeks = oval(-54, 20, 15, 10, "#ff9d8a", 0.55) + oval(54, 20, 15, 10, "#ff9d8a", 0.55)
    return glow(x, y, radius * halo, "#ffe9a8", 0.75) + at(
        x, y, body, cheeks, FACES[mood], size=radius / 100, turn=turn
    )


def cheese(x: float, y: float, radius: float, halo: float = 1) -> str:
    wheel = disc(9, 4, 100, "#d9821f") + shaded(_ROUND, (-60, -80, 70, 90), "#ffe680", "#ffb92e")
    for across, down, size in (
        (-44, -44, 20),
        (26, -58, 12),
        (52, -8, 22),
        (-62, 22, 12),
        (-8, 8, 10),
        (-16, 58, 19),
        (44, 54, 10),
    ):
        wheel += disc(across, down, size, "#cf7f16") + disc(
            across + size * 0.15, down + size * 0.2, size * 0.78, "#eba226"
        )
    return glow(x, y, radius * halo, GOLD, 0.7) + at(x, y, wheel, size=radius / 100)


def _figure(coat: str, hand: tuple[float, float], hat: str, skin: str = SKIN, front: str = "") -> str:
    """Standing on the origin, 130 tall."""
    legs = line("M-10-28V-6M11-28V-6", DARK, 11) + line("M-11-3h8M10-3h9", RED, 10)
    body = shape("M-16-88H16Q29-56 31-26Q0-18-31-26Q-29-56-16-88Z", coat) + shape(
        "M-16-88Q-29-56-31-26Q-20-23-13-23Q-16-56-8-88Z", DARK, 0.16
    )
    body += "".join(disc(9 + step, -68 + step * 13, 2.2, DARK, 0.6) for step in range(3)) + front
    reach = f"M4-76Q{hand[0] / 2} {hand[1] / 2 - 30} {hand[0]} {hand[1]}"
    arm = line(reach, DARK, 14, 0.18) + line(reach, coat, 12) + disc(*hand, 7, skin)
    face = disc(2, -104, 20, skin) + disc(4, -105, 2.6, DARK) + disc(15, -105, 2.6, DARK)
    face += oval(-4, -97, 4.5, 3, "#f0786a", 0.6) + line("M6-95q4 3 8 0", DARK, 1.8)
    return legs + body + arm + face + hat


def keeper(hand: tuple[float, float] = (40, -70), holding: str = "") -> str:
    hat = shape("M-17-114Q-16-138 3-138T21-114Z", GOLD) + shape(
        "M-34-98Q-24-120 4-119Q24-119 32-111Q2-115-14-108Z", "#f0a81c"
    )
    scarf = line("M-13-85Q2-79 16-86", RED, 8) + line("M-13-85Q-30-86-42-74", RED, 7)
    return at(*hand, holding) + _figure(GOLD, hand, hat + scarf)


LANTERN = (
    glow(0, 20, 70)
    + line("M-6 10q6-16 12 0", DARK, 2)
    + box(-8, 10, 16, 21, CREAM, 3)
    + line("M-8 10h16M-8 31h16", DARK, 4)
)
OAR = at(0, 0, line("M-50 0H110", "#c98b54", 6), oval(128, 0, 30, 10, "#c98b54"), turn=-20)
CUP = (
    line("M14-24q14 0 10 10q-3 6-13 5", WHITE, 4)
    + shape("M-18-28H18Q18-4 0-4T-18-28Z", WHITE)
    + oval(0, -28, 18, 4, "#b5703c")
    + line("M-22-3H22", WHITE, 4)
    + line("M-15-17H15", "#42a0ff", 3)
    + line("M-6-38q-7-9 0-17t0-17M7-38q-7-9 0-17", "#fff", 3, 0.6)
)
TICKET = (
    box(-30, -38, 60, 76, DARK, 4)
    + box(-27, -35, 54, 70, "#ffe23d", 3)
    + disc(0, -13, 16, "#2c6fe0")
    + line("M-4-4V-22h6a5 5 0 0 1 0 11h-6", "#fff", 3.5)
    + line("M-18 13h36M-18 23h24", DARK, 3)
)
PROFESSOR = "".join(
    disc(x, y, 13, "#cfd4ea") for x, y in ((-20, -104), (-19, -122), (-4, -131), (13, -128), (24, -118))
) + _figure(
    WHITE,
    (42, -104),
    line("M-17-107H20", DARK, 4)
    + "".join(
        disc(x, -107, 7.5, GOLD) + disc(x, -107, 5, "#bdf0ff") + disc(x + 1, -107, 2, DARK) for x in (2, 17)
    ),
    "#a86b48",
)
BAKER = _figure(
    "#5aa0e8",
    (44, -88),
    box(-14, -134, 32, 17, WHITE)
    + "".join(disc(x, y, 12, WHITE) for x, y in ((-13, -140), (2, -147), (17, -140)))
    + line("M2-98q4-4 8-1q4-3 9 1", WOOD, 4),
    front=shape("M-8-76H18L25-27Q0-20-16-26Z", WHITE),
)
BOAT = (
    shape("M-105-26Q0-10 112-36Q96 26 50 28H-60Q-98 22-105-26Z", "#b5443f")
    + line("M-105-26Q0-10 112-36", CREAM, 7)
    + line("M-95 0Q0 12 98-6", DARK, 2, 0.3)
)
FISH = (
    shape("M-30 0L-58-20Q-50 0-58 20ZM-14-16L0-32L14-18Z", "#4f9cc4")
    + oval(0, 0, 40, 22, "#8fd0e8")
    + shape("M-36 8Q0 34 37 8Q0 16-36 8Z", WHITE)
    + disc(20, -6, 8, "#fff")
    + disc(21, -8, 4, DARK)
    + line("M12-17l14-3M32 7h7M4-8q-6 8 0 14", DARK, 2)
)
MOUSE = (
    line("M-14-4q-22 4-24-14", "#e8a0a8", 2.5)
    + oval(0, -16, 16, 18, "#a9a3c4")
    + shape("M-8-36Q-2-52 22-56Q18-32 4-26Z", "#bdb8d6")
    + disc(-9, -46, 10, "#bdb8d6")
    + disc(-9, -46, 6, "#f2b0b8")
    + disc(8, -46, 2, DARK)
    + disc(22, -56, 3, "#f07a8a")
)
SIGNPOST = (
    line("M0 0V-190", "#5e3a2c", 13)
    + at(
        0,
        -160,
        shape("M-90 0L-66-24H56V24H-66Z", "#c98b54"),
        at(-8, 17, shape("M0-36L16 0H-16Z", "#1e5a52")),
        at(-36, 17, shape("M0-28L13 0H-13Z", "#1e5a52")),
        turn=-5,
    )
    + at(
        0,
        -102,
        shape("M92 0L68-24H-54V24H68Z", "#b87a48"),
        shape("M22-19L2 3H15L8 20L32-5H19Z", DARK),
        turn=-9,
    )
)


def goose(flying: bool = False) -> str:
    legs = "" if flying else line("M-6-22V0h10M10-22V0h10", ORANGE, 4)
    neck, head = ("M22-44Q50-50 72-58", (76, -60)) if flying else ("M22-44Q40-60 30-92", (33, -98))
    body = shape("M-56-60Q-30-52 4-60Q40-60 36-36Q30-16-2-18Q-44-20-56-60Z", WHITE) + line(neck, WHITE, 15)
    wing = (
        "M-22-50Q-50-84-44-124Q-4-100 16-52Z" if flying else "M-36-48Q-10-52 14-46Q8-26-12-29Q-28-32-36-48Z"
    )
    face = (
        shape("M8-6L30 1L8 7Z", ORANGE)
        + disc(0, 0, 12, WHITE)
        + disc(3, -1, 2.4, DARK)
        + line("M-2-8L8-4", DARK, 2)
    )
    return legs + body + shape(wing, "#cdcbea") + at(*head, face)


def whale(cross: bool = False) -> str:
    hide = "M230 20Q236-112 70-116Q-70-116-170-22Q-214 12-238-52Q-200-76-204-116"
    hide += "Q-244-104-258-76Q-286-96-326-84Q-306-48-270-44Q-250 104-20 116Q224 130 230 20Z"
    drawn = shaded(hide, (0, -110, 0, 110), "#6f9fe8", "#39569f") + shape(
        "M229 32Q130 66 60 50Q-60 70-150 92Q-90 113-20 116Q216 128 229 32Z", "#cfe2fa"
    )
    drawn += line("M200 66Q100 96-20 84M170 90Q90 110 10 102", "#8fb0dc", 3) + shape(
        "M10 44Q-10 120-74 136Q-70 76-44 40Z", "#3b5aa6"
    )
    drawn += line("M229 32Q130 66 62 " + ("56q-10 2-14 12" if cross else "48q-10-4-12-14"), DARK, 4)
    drawn += "".join(disc(x, y, 6, "#a8c6f5", 0.6) for x, y in ((20, -84), (-8, -70), (40, -66), (-36, -72)))
    eye = (
        line("M74-8q16 12 32 0M72-34l36 12", DARK, 5)
        if cross
        else disc(92, -8, 15, "#fff") + disc(97, -6, 8, DARK)
    )
    return drawn + eye + line("M66-8a26 26 0 1 0 52 0a26 26 0 1 0-52 0M66-12L20-28", GOLD, 4)


SUBMARINE = (
    shaded("M96-6L520-110V150L96 16Z", (96, 0, 520, 0), CREAM, fade=0.5)
    + line("M0-66V-100h22", "#d9901a", 9)
    + box(-30, -76, 58, 40, "#f0a81c", 10)
    + shape("M-84 0L-126-38V38Z", RED)
    + shaded("M-104 0Q-90-54 0-54T104 0Q90 54 0 54T-104 0Z", (0, -54, 0, 54), "#ffdc5e", "#e8951a")
    + "".join(
        disc(x, 0, r + 5, "#b5701a") + disc(x, 0, r, "#bdf0ff") for x, r in ((-54, 10), (-18, 10), (40, 27))
    )
    + disc(40, 5, 17, SKIN)
    + shape("M18-2Q24-22 42-21T62-4Z", GOLD)
    + disc(41, 4, 2.4, DARK)
    + disc(51, 4, 2.4, DARK)
)


def jellyfish(colour: str) -> str:
    legs = "".join(f"M{x} 0q-10 18 0 34t0 {30 + x % 13}" for x in (-21, -7, 7, 21))
    bell = (
        shape("M-34 2Q-36-42 0-42T34 2Q0 12-34 2Z", colour, 0.85)
        + disc(-9, -12, 2.5, DARK)
        + disc(9, -12, 2.5, DARK)
    )
    return glow(0, 0, 100, colour, 0.45) + line(legs, colour, 3, 0.7) + bell


def rocket(firing: bool = False) -> str:
    """Standing on the origin, 300 tall."""
    fire = (
        glow(0, 50, 220, ORANGE, 0.8)
        + shape("M-36-20Q-60 70 0 210Q60 70 36-20Z", ORANGE)
        + shape("M-22-20Q-32 40 0 120Q32 40 22-20Z", CREAM)
    )
    fins = shape("M-44-120Q-100-70-92 6L-36-36ZM44-120Q100-70 92 6L36-36Z", RED) + box(
        -30, -36, 60, 22, DARK, 5
    )
    hull = shaded("M0-300Q88-200 42-30H-42Q-88-200 0-300Z", (-60, 0, 60, 0), "#ffffff", "#dcdcf0", "#9a9cc8")
    trim = (
        shape("M0-300Q30-266 43-226Q0-238-43-226Q-30-266 0-300Z", RED)
        + disc(0, -170, 29, "#c98b54")
        + disc(0, -170, 21, "#5cc4f0")
    )
    patch = at(
        14,
        -92,
        box(-17, -14, 34, 28, "#e0b070", 3),
        *(disc(x, y, 2, DARK) for x in (-11, 11) for y in (-8, 8)),
        turn=10,
    )
    return (fire if firing else "") + fins + hull + trim + patch + line("M-11-174q3-8 11-9", "#fff", 3)


def townsfolk(left: int, right: int, y: float, size: float, phones: bool = False) -> str:
    """Looking down at their phones, or up."""
    chance, drawn = random.Random(left), ""
    for x in range(left, right, int(76 * size)):
        coat = chance.choice(("#7a4fa8", "#3f74b8", "#2f8f86", "#b8567a", "#c2703f"))
        skin = chance.choice((SKIN, "#a86b48", "#d69a6c", "#7d4f36"))
        hair = shape(
            "M-19-100Q-24-128 2-127Q18-127 22-113Q0-118-8-110Z",
            chance.choice((DARK, WOOD, "#cfd4ea", "#d9703a")),
        )
        person = _figure(coat, (30, -68) if phones else (38, -122), hair, skin)
        if phones:
            person += glow(28, -88, 56, "#8fdcff", 0.7) + at(
                34, -78, box(-6, -11, 12, 22, DARK, 2), box(-5, -9, 8, 18, "#d8f6ff", 1), turn=24
            )
        drawn += at(
            x,
            y + chance.uniform(-5, 9),
            person,
            size=size * chance.uniform(0.85, 1.1),
            flip=chance.random() < 0.5,
        )
    return drawn


def hanging_lamp(x: float) -> str:
    light = shaded(f"M{x - 30} 80H{x + 30}L{x + 230} 520H{x - 230}Z", (0, 80, 0, 520), LAMP, fade=0.35)
    return (
        light
        + line(f"M{x} 0V50", DARK, 4)
        + glow(x, 84, 130)
        + disc(x, 82, 13, CREAM)
        + shape(f"M{x - 42} 82Q{x} 14 {x + 42} 82Z", "#2f8f86")
    )
