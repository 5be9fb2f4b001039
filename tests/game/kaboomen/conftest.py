from tests.browser import browser, chromium
from tests.game.kaboomen.classroom import classroom, shared

__all__ = ["browser", "chromium", "classroom", "shared"]
