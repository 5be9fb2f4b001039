from tests.browser import browser, chromium
from tests.game.kaboomen.classroom import classroom, shared, slow_server

__all__ = ["browser", "chromium", "classroom", "shared", "slow_server"]
