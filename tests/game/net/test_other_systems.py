import asyncio
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import paths
from game.net import keys, serve


def test_only_a_client_that_hung_up_is_skipped():
    gone = OSError(errno.EINVAL, "The specified network name is no longer available")
    gone.winerror = 64
    outcomes = [gone, ConnectionResetError(), "client", OSError(errno.EBADF, "closed")]

    async def accept():
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    assert asyncio.run(serve.first_to_stay(accept)) == "client"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(serve.first_to_stay(accept))


def test_with_a_read_only_user_folder_a_child_has_the_same_key(home, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "access", lambda *_: False)
    key = keys.kept_key("test")
    ask = "import os; os.access = lambda *_: False; from game.net import keys; print(keys.kept_key('test'))"
    root = Path(paths.__file__).parent.parent
    assert (
        subprocess.check_output([sys.executable, "-c", ask], cwd=root, env=os.environ).strip() == key.encode()
    )
    assert not home.exists()
