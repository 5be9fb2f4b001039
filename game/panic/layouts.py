"""The settings' stations as the rules and the panels see them."""

import hashlib

from game.devices.console import Control, Layout
from game.settings.console import ConsoleSettings, Input, Station


def _control(entry: Input) -> Control:
    zones = (entry.left.strip() or "Left", entry.up.strip() or "Up", entry.right.strip() or "Right")
    kind = "switch" if entry.sub_type == "arm" else entry.type or "button"
    pin = "" if entry.pin is None else str(entry.pin)
    return Control(entry.id, kind, entry.name, entry.sub_type, zones, entry.led_pin is not None, pin)


def layout_of(name: str, station: Station) -> Layout:
    controls = tuple(map(_control, station.inputs))
    # A lone arm switch is played as a plain switch, or there would be nothing to order.
    arms = (control.id for control in controls if control.style == "arm" and len(controls) > 1)
    return Layout(name, name[:1].upper() + name[1:], controls, next(arms, None), station.start_game_button_id)


def layouts_of(settings: ConsoleSettings) -> list[Layout]:
    return [layout_of(name, station) for name, station in settings.stations.items()]


def fingerprint(settings: ConsoleSettings) -> str:
    """Scores compete only with those of a console with as many controls of each kind, and as much time."""
    kinds = sorted(sorted(control.kind for control in layout.controls) for layout in layouts_of(settings))
    facts = f"{kinds} {settings.initial_time:g} {settings.no_time_out}"
    return hashlib.sha256(facts.encode()).hexdigest()[:12]
