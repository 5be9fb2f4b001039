"""The wiring: reads the settings and plugs a real or an emulated device into each port.

Each game has a module here with `scene(cabinet) -> Scene` and `headless(cabinet) -> None`.
"""
