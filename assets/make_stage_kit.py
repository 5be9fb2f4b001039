"""Shapes and scenery for Stage's illustrations, as SVG that SDL can draw: no filters, clips or text."""

import math
import random
import zlib
from collections.abc import Sequence

WIDTH, HEIGHT = 1280, 640
DARK, CREAM, GOLD, LAMP, RED = "#1b1b3a", "#fff6d8", "#ffc53d", "#ffd978", "#e5484d"
NIGHT = ("#0b1035", "#232a72", "#5a4b9c")
DAWN = ("#1b2160", "#7a4e9e", "#ff9e86")
STORM = ("#0c1122", "#232f4d", "#47587a")
DEEP = ("#12719a", "#0b3f70", "#071838")


def _tag(name: str, **values: object) -> str:
    shown = (
        f'{key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in values.items()
        if (key, value) != ("opacity", 1)
    )
    return f"<{name} {' '.join(shown)}/>\n"


def shape(path: str, fill: str, opacity: float = 1) -> str:
    return _tag("path", d=path, fill=fill, opacity=opacity)


def line(path: str, colour: str, width: float, opacity: float = 1) -> str:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return _tag("path", d=path, fill="none", stroke=colour, stroke_width=width, opacity=opacity, **ends)


def oval(x: float, y: float, wide: float, tall: float, fill: str, opacity: float = 1) -> str:
    return _tag("ellipse", cx=x, cy=y, rx=wide, ry=tall, fill=fill, opacity=opacity)


def disc(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, fill, opacity)


def box(
    x: float, y: float, wide: float, tall: float, fill: str, radius: float = 0, opacity: float = 1
) -> str:
    return _tag("rect", x=x, y=y, width=wide, height=tall, rx=radius, fill=fill, opacity=opacity)


def at(x: float, y: float, *drawn: str, size: float = 1, turn: float = 0, flip: bool = False) -> str:
    move = f"translate({x:.1f} {y:.1f}) rotate({turn:.1f}) scale({-size if flip else size:.3f} {size:.3f})"
    return f'<g transform="{move}">\n{"".join(drawn)}</g>\n'


def _gradient(kind: str, place: str, stops: Sequence[tuple[str, float]]) -> tuple[str, str]:
    steps = "".join(
        _tag("stop", offset=index / (len(stops) - 1), stop_color=colour, stop_opacity=opacity)
        for index, (colour, opacity) in enumerate(stops)
    )
    name = f"g{zlib.crc32((place + steps).encode()):x}"
    tag = f'{kind}Gradient id="{name}" gradientUnits="userSpaceOnUse" {place}'
    return f"<defs><{tag}>{steps}</{kind}Gradient></defs>\n", f"url(#{name})"


def shaded(path: str, way: tuple[float, float, float, float], *colours: str, fade: float = 0) -> str:
    """Shaded from one point to another. With `fade`, from that opacity to none."""
    stops = [(colours[0], fade), (colours[0], 0)] if fade else [(colour, 1.0) for colour in colours]
    definition, paint = _gradient("linear", 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*way), stops)
    return definition + shape(path, paint)


def glow(x: float, y: float, radius: float, colour: str = LAMP, strength: float = 0.6) -> str:
    stops = [(colour, strength * share) for share in (1, 0.62, 0.3, 0.1, 0)]
    definition, paint = _gradient("radial", f'cx="{x:.0f}" cy="{y:.0f}" r="{radius:.0f}"', stops)
    return definition + disc(x, y, radius, paint)


def band(top: float, bottom: float, *colours: str) -> str:
    return shaded(f"M0 {top}H{WIDTH}V{HEIGHT}H0Z", (0, top, 0, bottom), *colours)


def twinkle(x: float, y: float, size: float, colour: str = CREAM) -> str:
    return at(x, y, shape("M0-10Q1-1 10 0Q1 1 0 10Q-1 1-10 0Q-1-1 0-10Z", colour), size=size)


def sky(colours: Sequence[str] = NIGHT, horizon: float = 430, stars: int = 140) -> str:
    chance, drawn = random.Random(stars), band(0, horizon, *colours)
    for index in range(stars):
        x, y = chance.uniform(0, WIDTH), horizon * 0.92 * chance.random() ** 1.3
        if index % 12:
            drawn += disc(x, y, chance.uniform(0.7, 1.9), "#fff", chance.uniform(0.3, 0.9))
        else:
            drawn += twinkle(x, y, chance.uniform(0.5, 1))
    return drawn


def cloud(x: float, y: float, size: float, colour: str = "#7d74c4", opacity: float = 0.4) -> str:
    puffs = (
        "M-110 0a22 22 0 0 1 14-38a34 34 0 0 1 52-22a46 46 0 0 1 86 6a30 30 0 0 1 44 20a18 18 0 0 1 16 34Z"
    )
    return at(x, y, shape(puffs, colour, opacity), size=size)


def hills(y: float, rise: float, colour: str, seed: int) -> str:
    heights = (
        y - rise * (0.5 + 0.3 * math.sin(x / 190 + seed) + 0.2 * math.sin(x / 83 + seed * 2))
        for x in range(0, WIDTH + 1, 10)
    )
    return shape(
        f"M0 {HEIGHT}" + "".join(f"L{i * 10} {h:.1f}" for i, h in enumerate(heights)) + f"V{HEIGHT}Z", colour
    )


def swell(y: float, length: int, colour: str, opacity: float = 1) -> str:
    """The sea from here down, under a row of pointed waves."""
    crest = f"M{-(y * 7 % length):.0f} {y}" + f"q{length / 2} {length / 5} {length} 0" * (WIDTH // length + 2)
    return shape(f"{crest}V{HEIGHT}H-200Z", colour, opacity) + line(crest, "#9fc4ff", 2, 0.3)


def glitter(x: float, top: float, bottom: float, wide: float, colour: str = CREAM) -> str:
    chance, drawn = random.Random(int(x)), ""
    for y in range(int(top), int(bottom), 9):
        far = (y - top) / (bottom - top)
        half = wide * (0.5 + far) * chance.uniform(0.15, 0.6)
        drawn += line(
            f"M{x + chance.uniform(-0.4, 0.4) * wide - half:.0f} {y}h{2 * half:.0f}",
            colour,
            2.5,
            0.55 - 0.45 * far,
        )
    return drawn


def sea(y: float, near: str = "#0c1748", far: str = "#33409a") -> str:
    chance = random.Random(y)
    ripples = (
        f"M{chance.uniform(0, WIDTH):.0f} {chance.uniform(y + 8, HEIGHT):.0f}h{chance.uniform(14, 60):.0f}"
        for _ in range(46)
    )
    return band(y, HEIGHT, far, near) + line("".join(ripples), "#8fa8ff", 2, 0.16)


def house(x: float, y: float, size: float, seed: int, lit: float = 0.5) -> str:
    chance = random.Random(seed)
    wall = chance.choice(("#3d3a82", "#51408a", "#2f4585", "#63417f", "#34558a"))
    tall = chance.choice((78, 96, 116))
    drawn = box(14, -tall - 40, 12, 34, "#1d1c4a") + box(-38, -tall, 76, tall + 30, wall)
    drawn += box(24, -tall, 14, tall + 30, "#000", opacity=0.16) + shape(
        f"M-46 {2 - tall}L0 {-tall - 40}L46 {2 - tall}Z", "#211f52"
    )
    drawn += line(f"M-45 {1 - tall}L0 {-tall - 40}", "#8d86d6", 2, 0.6) + shape(
        "M-8 0v-20a8 8 0 0 1 16 0v20Z", "#1d1c4a"
    )
    for row in range(12 - tall, -40, 32):
        for left in (-26, 9):
            on = chance.random() < lit
            drawn += (glow(left + 8, row + 10, 34, strength=0.45) if on else "") + box(
                left, row, 16, 20, LAMP if on else "#1b1d4d", 2
            )
            drawn += line(f"M{left + 8} {row}v20M{left} {row + 10}h16", wall, 1.6)
    return at(x, y, drawn, size=size)


def street(left: float, right: float, y: float, size: float, lit: float = 0.5, slope: float = 0) -> str:
    return "".join(
        house(x, y + (x - left) * slope, size, x + 7, lit)
        for x in range(int(left), int(right), int(80 * size))
    )


def lighthouse(x: float, y: float, size: float, lamp: str = "") -> str:
    """`lamp` is drawn in place of the light."""
    beams = "".join(
        shaded(f"M0 -232L{reach} -310V-160Z", (0, 0, reach, 0), CREAM, fade=0.5) for reach in (-620, 620)
    )
    tower = shape("M-44 20L-26-200H26L44 20Z", "#ece6f5") + shape(
        "M-40-30L-36.5-72H36.5L40-30ZM-33-114L-29.6-156H29.6L33-114Z", RED
    )
    tower += (
        shape("M12-200H26L44 20H20Z", DARK, 0.25)
        + shape("M-9 8v-22a9 9 0 0 1 18 0v22Z", DARK)
        + box(-5, -102, 10, 17, LAMP, 5)
    )
    room = (
        box(-22, -254, 44, 48, LAMP) + glow(0, -232, 120, CREAM, 0.9) + line("M-22-254v48M22-254v48", DARK, 3)
    )
    roof = shape("M-31-252Q0-294 31-252Z", RED) + disc(0, -277, 5, GOLD)
    deck = box(-40, -208, 80, 10, DARK, 3) + line(
        "M-37-206v-14h74v14M-18-206v-14M0-206v-14M18-206v-14", DARK, 2
    )
    return at(x, y, beams, tower, lamp or room + roof, deck, size=size)


def headland(x: float, y: float, flip: bool = False) -> str:
    """A cliff whose edge is at this point, with the land to its right."""
    rock = shaded(
        "M0 0Q60-22 200-14T900-30V460H-70L-52 250L-22 190L-34 120L-6 70Z",
        (0, 0, 0, 330),
        "#2c2a66",
        "#11122f",
    )
    cracks = line("M30 60l-14 60l20 40M110 70l16 50l-18 60M210 60l-10 70", "#0d0e28", 4, 0.35)
    return at(
        x,
        y,
        rock,
        cracks,
        shape("M-10 4Q50-28 200-18T900-34V0Q500 30 210 16Q80 30-10 4Z", "#2b6470"),
        flip=flip,
    )


def pine(x: float, y: float, size: float, colour: str) -> str:
    boughs = "M0-200L34-138H18L52-80H30L70-20H8V30H-8V-20H-70L-30-80H-52L-18-138H-34Z"
    return at(x, y, shape(boughs, colour), size=size)


def forest(y: float, size: float, colour: str, gap: tuple[float, float] = (0, 0)) -> str:
    chance = random.Random(y)
    places = (x + chance.uniform(-20, 20) for x in range(0, WIDTH + 60, int(72 * size)))
    return "".join(
        pine(x, y, size * chance.uniform(0.8, 1.2), colour) for x in places if not gap[0] < x < gap[1]
    )


def document(drawn: Sequence[str]) -> str:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">'
    return f"{head}\n{''.join(drawn)}</svg>\n"
