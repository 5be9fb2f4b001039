"""Draws the pictures of The Night the Moon Fell: `python -m assets.make_stage`.

Text covers the bottom quarter, and a poll the right half, so a scene that asks keeps its subject on the left.
"""

import math
import random

from assets import make_stage_cast as cast
from assets import make_stage_kit as kit
from assets.make_stage_cast import cheese, goose, keeper, moon, rocket, townsfolk, whale
from assets.make_stage_kit import (
    CREAM,
    DARK,
    DAWN,
    GOLD,
    NIGHT,
    at,
    band,
    box,
    cloud,
    disc,
    forest,
    glitter,
    glow,
    headland,
    hills,
    lighthouse,
    line,
    oval,
    sea,
    shaded,
    shape,
    sky,
    street,
    swell,
    twinkle,
)
from game import paths

LIGHTING = keeper(holding=cast.LANTERN)
PUSHING = keeper((46, -80))


def bay(*above: str, shine: float = 0, lit: float = 0.3, colours: tuple[str, ...] = NIGHT) -> list[str]:
    return [
        sky(colours, 400),
        *above,
        cloud(170, 200, 1.1),
        cloud(760, 130, 0.8),
        cloud(1180, 100, 1),
        hills(400, 70, "#37357f", 2),
        sea(400),
        glitter(shine, 408, 600, 90) if shine else "",
        shape("M0 330Q150 320 300 385L380 420H0Z", "#23245c"),
        street(20, 240, 352, 0.42, lit, 0.1),
        street(40, 350, 404, 0.5, lit, 0.02),
        box(0, 408, 420, 18, "#171843", 4),
        glitter(170, 432, 520, 130, kit.LAMP),
        at(
            660,
            440,
            line("M0-20V-170", DARK, 5),
            shape("M8-166Q80-90 84-44H8ZM-8-140L-70-40H-8Z", "#d8d2f5"),
            cast.BOAT,
            size=0.42,
        ),
        lighthouse(1010, 352, 0.85),
        headland(890, 372),
    ]


def harbour(
    mood: str, rower: str, *more: str, x: float = 520, boat: float = 270, turn: float = 0
) -> list[str]:
    return [
        sky(NIGHT, 360),
        cloud(900, 120, 1.2),
        cloud(150, 130, 0.9),
        hills(340, 110, "#2f2f76", 4),
        street(20, 1300, 338, 0.7, 0.25),
        box(0, 338, 1280, 26, "#171843"),
        sea(360),
        moon(x, 290, 150, mood, turn),
        swell(396, 90, "#28368c", 0.88),
        glitter(x, 420, 620, 190),
        at(x + boat, 420, at(0, 10, rower, size=1.3), cast.BOAT, flip=True, size=1.1, turn=-3),
        swell(438, 120, "#1a2670", 0.8),
        *more,
        swell(540, 170, "#101a54", 0.9),
    ]


def room(wall: tuple[str, str], floor: str, *furniture: str) -> list[str]:
    planks = line("".join(f"M{x} 0V470" for x in range(40, 1280, 80)), DARK, 2, 0.18)
    boards = line("".join(f"M{640 + x} 470L{640 + x * 1.6} 640" for x in range(-640, 700, 90)), DARK, 2, 0.3)
    window = box(-84, -104, 168, 208, cast.WOOD, 12) + box(-72, -92, 144, 184, "#1b2160", 6)
    window += (
        twinkle(-36, -50, 1)
        + twinkle(40, 30, 0.8)
        + twinkle(24, -64, 0.5)
        + line("M0-92V92M-72 0H72", cast.WOOD, 8)
    )
    ground = band(470, 640, floor, "#241626") + boards + box(0, 460, 1280, 14, "#3a2228")
    return [band(0, 470, *wall), planks, at(1090, 210, window), ground, *furniture, cast.hanging_lamp(720)]


def shelf(x: float, y: float, things: list[str]) -> str:
    return at(
        x,
        y,
        *(at(30 + 52 * place, 0, thing) for place, thing in enumerate(things)),
        box(0, 0, 52 * len(things) + 8, 12, cast.WOOD, 3),
    )


def workshop(mood: str, *more: str) -> list[str]:
    flask = "M-6-52H6V-32L20-6Q22 0 14 0H-14Q-22 0-20-6L-6-32Z"
    flasks = [
        glow(0, -16, 44, colour) + shape(flask, colour) for colour in ("#48e078", "#f062be", "#40d8d8", GOLD)
    ]
    plan = box(-100, -66, 200, 132, "#2c6fc0", 4) + line(
        "M-74 40Q-40-60 46-30M34-42L48-30L32-20M56-30a14 14 0 1 0 0-1", "#d8ecff", 3
    )
    return room(
        ("#1c3148", "#38607a"),
        "#6b4436",
        shelf(760, 300, flasks),
        at(860, 140, plan, turn=3),
        at(310, 490, rocket(), size=1.4),
        *more,
        at(510, 490, cast.PROFESSOR, size=1.6, flip=True),
        at(700, 492, keeper(), size=1.3, flip=True),
        moon(880, 400, 92, mood, -8, 2.2),
    )


def deep(*swimmers: str) -> list[str]:
    chance = random.Random(3)
    rays = (
        shaded(f"M{x} 0h70L{x - 60} 560h-170Z", (0, 0, 0, 520), "#bdf0ff", fade=0.2)
        for x in range(160, 1500, 250)
    )
    weed = (
        line(
            f"M{x} 640q-26-50 0-100t0-{chance.randint(50, 110)}t0-{chance.randint(30, 90)}",
            chance.choice(("#12706a", "#0d5560", "#1a8a72")),
            13,
        )
        for x in (30, 72, 120, 170, 1080, 1130, 1190, 1240)
    )
    school = (at(880 + 32 * n, 60 + n * 47 % 110, cast.FISH, size=0.3, flip=True) for n in range(11))
    return [
        band(0, 640, *kit.DEEP),
        *rays,
        hills(540, 120, "#0a2c58", 1),
        *school,
        *swimmers,
        *weed,
        hills(620, 70, "#061430", 5),
    ]


def wood(*cast_members: str) -> list[str]:
    return [
        sky(("#081428", "#12394f", "#2a6a6a"), 420, 70),
        forest(400, 0.9, "#1c5560"),
        forest(450, 1.4, "#123f50"),
        band(440, 640, "#2b6a5c", "#0b2230"),
        oval(450, 470, 330, 36, "#ffe9a8", 0.16),
        *cast_members,
        forest(700, 3.3, "#081c2c", (110, 1170)),
    ]


def summit(colours: tuple[str, ...], *cast_members: str, behind: str = "") -> list[str]:
    dawn = glow(1050, 440, 520, "#ffc48a", 0.8) if colours == DAWN else ""
    return [
        sky(colours, 440, 170),
        dawn,
        behind,
        cloud(1120, 330, 1.3),
        cloud(860, 380, 0.8),
        cloud(90, 300, 1.1),
        sea(440),
        glitter(1050, 448, 600, 130, "#ffc48a") if dawn else "",
        headland(720, 462, flip=True),
        *cast_members,
    ]


def aloft(*flyers: str) -> list[str]:
    return [
        sky(DAWN, 600, 150),
        glow(1000, 620, 560, "#ffc48a", 0.8),
        cloud(180, 330, 1.5, "#c58ac4"),
        cloud(1100, 260, 1.2, "#c58ac4"),
        sea(560),
        *flyers,
        *(
            cloud(x, 690, 1.9, colour, 1)
            for colour, xs in (("#d99ab8", (290, 1010)), ("#f0b4c4", (40, 1260)))
            for x in xs
        ),
    ]


def storm() -> list[str]:
    steps = "M0 640V560" + "h64v-24" * 20 + "V640Z"
    bolt = "M250 60L196 190H236L180 320L300 160H254L304 60Z"
    return [
        sky(kit.STORM, 520, 0),
        glow(240, 170, 300, "#cfe0ff", 0.5),
        shape(bolt, "#f4f8ff"),
        *(at(x, -(x % 20), cloud(0, 0, 1.4, "#35426a", 1), turn=180) for x in range(20, 1400, 230)),
        *(at(x, -20, cloud(0, 0, 1.1, "#1b2342", 1), turn=180) for x in range(-60, 1400, 190)),
        swell(470, 110, "#22345e"),
        *(kit.pine(x, 570 - x * 0.375, 0.7, "#141a34") for x in (820, 930, 1090, 1200)),
        shaded(steps, (500, 200, 760, 640), "#4a5078", "#121530"),
        line(steps[:-5], "#9fb0e0", 3, 0.5),
        moon(480, 266, 110, "startled", -24, 2.4),
        at(346, 440, keeper((40, -100)), size=1.25, turn=4),
    ]


def flock() -> list[str]:
    places = [
        (640 + 400 * math.sin(a / 10), 290 - 170 * math.cos(a / 10) + 10 * (a % 2)) for a in range(-12, 13, 3)
    ]
    strings = (line(f"M{x:.0f} {y - 20:.0f}L640 330", CREAM, 1.6, 0.7) for x, y in places)
    return [
        *strings,
        *(at(x, y, goose(True), size=0.85, turn=-14) for x, y in places),
        moon(640, 360, 108, "happy", 6),
    ]


def spout() -> list[str]:
    jet = shaded("M650 470Q640 300 560 220H780Q700 300 690 470Z", (0, 220, 0, 470), "#ffffff", "#9fd4ff")
    mist = (
        disc(670 + 26 * step, 236 + 12 * (step % 2) - step * step, 34 - 3 * abs(step), "#eef8ff")
        for step in range(-5, 6)
    )
    return [
        jet,
        moon(670, 128, 98, "happy", -10),
        *mist,
        at(590, 490, whale(), size=1.05, turn=-6),
        swell(545, 120, "#2c3a92", 0.9),
    ]


TRAIL = shaded("M468 168L130-80H330L612 96Z", (560, 160, 200, -90), CREAM, fade=0.7)
BANG = line("M690 170l34-30M706 214l46-10M656 140l10-40", CREAM, 7)
LOAF = oval(0, -16, 23, 16, "#d9944a") + line("M-12-24l5 9M-2-27l5 10M8-25l5 9", "#f7d9a0", 3)
EARTH = (
    glow(0, 0, 190, "#6fb8ff", 0.6)
    + disc(0, 0, 70, "#2f7fe0")
    + shape(
        "M-44-44Q-10-62 4-40Q-14-26-8-8Q-30 2-34-14Q-58-16-44-44Z"
        "M14 0Q44-22 60 2Q52 40 26 50Q30 22 14 0ZM-36 18Q-12 18-16 50Q-40 42-36 18Z",
        "#58c47a",
    )
    + line("M10-50h26M-56 6h22M-4 30h20", "#fff", 6, 0.7)
)
MUD = band(372, 640, "#5c4a7a", "#241c3c") + "".join(
    oval(x, y, wide, wide / 8, "#7f8fe0", 0.45)
    for x, y, wide in ((540, 462, 120), (900, 420, 90), (140, 420, 70), (1100, 500, 130))
)

PICTURES = {
    "bay": bay(moon(470, 165, 88, "asleep", -10), shine=470),
    "fall": bay(
        TRAIL,
        moon(560, 170, 88, "startled", 38),
        *(twinkle(300 + 44 * n, 40 + 50 * (n % 3), 1.4) for n in range(4)),
        shine=560,
    ),
    "harbour": harbour("sheepish", LIGHTING, x=400, boat=300, turn=-6),
    "tea": harbour("content", keeper((60, -84), at(6, -2, cast.CUP, size=1.1)), turn=5),
    "ticket": harbour("cross", keeper((50, -104)), at(590, 188, cast.TICKET, turn=18)),
    "poke": harbour("startled", keeper((36, -66), cast.OAR), BANG, boat=380, turn=-16),
    "tide": [
        sky(NIGHT, 360),
        cloud(800, 140, 1.2),
        hills(340, 110, "#2f2f76", 4),
        street(20, 1300, 338, 0.7, 0.25),
        box(0, 338, 1280, 36, "#171843"),
        MUD,
        at(1020, 410, line("M0-20V-190", DARK, 6), cast.BOAT, turn=22),
        moon(330, 310, 130, "sheepish", 12),
        oval(330, 440, 130, 16, "#3c3058"),
        at(540, 430, cast.FISH, size=1.25, turn=-24),
        at(740, 470, LIGHTING, size=1.4, flip=True),
    ],
    "town": [
        sky(NIGHT, 420),
        cloud(560, 90, 1),
        street(-20, 1400, 330, 1.2, 0.04),
        street(60, 1400, 440, 1.9, 0.14),
        band(440, 640, "#4a4484", "#15163a"),
        oval(450, 478, 250, 24, "#ffe9a8", 0.2),
        moon(470, 356, 120, "calm", 28),
        at(296, 482, PUSHING, size=1.35, turn=8),
    ],
    "workshop": workshop("sheepish"),
    "fuelled": workshop(
        "startled",
        glow(310, 470, 240, "#48e078", 0.7),
        *(cloud(x, 505, 0.7, "#a8f5c0", 0.85) for x in (200, 310, 410)),
    ),
    "dive": deep(
        at(560, 260, cast.SUBMARINE, size=1.4, turn=14),
        *(
            at(x, y, cast.jellyfish(colour), size=size)
            for x, y, colour, size in (
                (230, 190, "#ff9ad5", 1.1),
                (330, 380, "#b79aff", 0.7),
                (1000, 300, "#ff9ad5", 0.9),
                (860, 420, "#8ff5e0", 0.6),
            )
        ),
    ),
    "whale": deep(at(370, 250, whale(), size=1.05), at(880, 290, cast.SUBMARINE, size=0.85, flip=True)),
    "sulk": deep(
        at(450, 260, whale(cross=True), size=1.1, flip=True, turn=-8),
        at(1000, 330, cast.SUBMARINE, size=0.7, flip=True),
    ),
    "bakery": room(
        ("#5a2c3c", "#b06a4c"),
        "#7a4a34",
        shelf(160, 110, [LOAF] * 7),
        shelf(780, 190, [LOAF] * 3),
        moon(280, 360, 120, "startled", 6, 2.2),
        cheese(530, 360, 120),
        at(740, 490, cast.BAKER, size=1.6, flip=True),
        at(900, 492, keeper(), size=1.3, flip=True),
        at(1020, 486, cast.MOUSE, flip=True),
    ),
    "crossroads": [
        sky(NIGHT, 420),
        *(cloud(x, y, 1.7, "#1d2248", 0.9) for x, y in ((900, 130), (1120, 110), (1010, 180))),
        shape("M620 440L940 170L1060 190L1280 330V440Z", "#2c2a66"),
        hills(430, 70, "#22406a", 3),
        forest(430, 0.95, "#153c52", (420, 1400)),
        band(428, 640, "#28586a", "#0e1c34"),
        shape(
            "M380 640Q470 500 160 430H250Q480 460 540 480Q680 440 820 430H880Q620 500 720 640Z",
            "#8a7a9c",
            0.55,
        ),
        moon(300, 360, 104, "sheepish", -8),
        at(520, 470, cast.SIGNPOST, size=1.25),
        at(720, 480, LIGHTING, size=1.3, flip=True),
    ],
    "wood": wood(
        moon(400, 340, 122, "startled"),
        at(220, 480, goose(), size=1.4),
        at(570, 484, goose(), size=1.5, flip=True),
        at(690, 466, goose(), size=1.15, flip=True),
        at(800, 486, goose(), size=1.4),
        at(980, 484, LIGHTING, size=1.35, flip=True),
    ),
    "hatching": wood(
        at(600, 250, goose(), size=1.3),
        moon(600, 342, 122, "content"),
        line(
            "".join(
                f"M{470 + n * 17} {446 + n * 7 % 24}l{50 - n % 3 * 8} {n % 5 * 6 - 12}" for n in range(14)
            ),
            "#c99a54",
            7,
        ),
        at(380, 480, goose(), size=1.35),
        at(820, 480, goose(), size=1.35, flip=True),
        at(980, 484, LIGHTING, size=1.35, flip=True),
    ),
    "storm": storm(),
    "summit": summit(
        NIGHT,
        moon(430, 330, 122, "sad", 8),
        at(620, 458, LIGHTING, size=1.3),
        behind=line(
            "".join(
                f"M{900 + 70 * math.cos(n * math.pi / 9):.0f} {140 + 70 * math.sin(n * math.pi / 9):.0f}h.1"
                for n in range(18)
            ),
            CREAM,
            6,
            0.7,
        ),
    ),
    "phones": [
        sky(NIGHT, 420),
        moon(400, 120, 68, "sad", 14),
        cloud(500, 196, 1),
        street(-10, 1400, 420, 1.25, 0.1),
        band(420, 640, "#33306c", "#12132f"),
        townsfolk(90, 1280, 490, 1.45, phones=True),
    ],
    "dawn": summit(
        DAWN, moon(360, 330, 122, "calm", 6), at(545, 456, keeper((44, -84)), size=1.3, flip=True)
    ),
    "rocket": aloft(at(560, 400, rocket(firing=True), moon(0, -300, 88, "happy"), turn=36, size=0.95)),
    "spout": aloft(*spout()),
    "geese": aloft(*flock()),
    "seesaw": summit(
        DAWN,
        shape("M440 452L480 392L520 452Z", "#6a6494"),
        at(480, 388, box(-260, -8, 520, 14, "#c98b54", 5), turn=-13),
        at(250, 436, townsfolk(0, 200, -8, 0.8), turn=-13),
        line("M730 300Q760 250 800 220M690 270Q720 220 760 190", CREAM, 5, 0.6),
        moon(890, 140, 92, "happy", 24),
    ),
    "full": [
        *bay(moon(400, 170, 120, "happy"), shine=400, lit=1),
        hills(500, 24, "#1c1c48", 2),
        townsfolk(60, 1280, 512, 0.85),
    ],
    "lodger": [
        sky(NIGHT, 480, 340),
        cloud(1000, 300, 1.2),
        sea(470),
        glitter(900, 480, 620, 150),
        at(
            900,
            480,
            line("M0-20V-170", DARK, 5),
            shape("M8-166Q80-90 84-44H8Z", "#d8d2f5"),
            cast.BOAT,
            size=0.5,
        ),
        lighthouse(
            380,
            500,
            1.3,
            moon(0, -262, 60, "content")
            + at(
                6,
                -312,
                shape("M-44 4Q-10-66 56-26L40 6Z", "#42a0ff"),
                disc(58, -22, 9, CREAM),
                line("M-42 2Q0-12 40 6", CREAM, 10),
            ),
        ),
        headland(620, 520, flip=True),
        at(520, 510, keeper((38, -122)), size=0.9, flip=True),
    ],
    "step": [
        sky(("#05061c", "#101548", "#232a72"), 640, 300),
        at(900, 190, EARTH, size=1.3),
        moon(410, 345, 170, "happy", 0, 2.4),
        at(420, 178, keeper((40, -122)), size=1.15, turn=3),
        at(320, 202, line("M0 0V-110", CREAM, 4), shape("M0-110L-60-90L0-68Z", kit.RED), turn=-24),
    ],
    "cheese": [
        *bay(cheese(420, 160, 108, 3), shine=420, lit=0.9),
        hills(505, 30, "#1c1c48", 2),
        *(at(x, 508, cast.MOUSE, size=1.3, flip=x > 420) for x in (190, 270, 350, 500, 580)),
        moon(820, 425, 78, "content", -14, 2),
        at(
            820,
            425,
            shape("M-62-26H62V-14H54Q52 14 30 14T6-14H-6Q-8 14-30 14T-54-14H-62Z", DARK),
            size=0.78,
            turn=-14,
        ),
    ],
}

if __name__ == "__main__":
    for name, drawn in PICTURES.items():
        paths.shipped("levels", "stage", "moonfall", f"{name}.svg").write_text(kit.document(drawn), "utf-8")
