"""Buffalo pads that send the real reports, behind a stand-in for hidapi."""

import socket
from collections.abc import Sequence
from typing import Any

REPORT_BYTES = 8
_AXES = {"left": (0, 0x00), "right": (0, 0xFF), "up": (1, 0x00), "down": (1, 0xFF)}
_BITS = {"a": 0, "b": 1, "x": 2, "y": 3, "l": 4, "r": 5, "select": 6, "start": 7, "turbo": 12, "clear": 13}


def report(*held: str) -> bytes:
    """Buttons go by what is printed on the pad."""
    axes = dict(_AXES[name] for name in held if name in _AXES)
    bits = sum(1 << _BITS[name] for name in held if name not in _AXES)
    return bytes([axes.get(0, 0x80), axes.get(1, 0x80)]) + bits.to_bytes(REPORT_BYTES - 2, "little")


class FakePad:
    """Its USB cable is a pair of sockets."""

    def __init__(self, permitted: bool) -> None:
        self.permitted = permitted
        self.plugged = True
        self._cable, self.socket = socket.socketpair()

    def hold(self, *held: str) -> None:
        """These buttons are down, and the rest are up."""
        self._cable.sendall(report(*held))

    def unplug(self) -> None:
        self.plugged = False
        self._cable.close()


class FakeHid:
    def __init__(self) -> None:
        self.pads: dict[bytes, FakePad] = {}

    def plug(self, path: bytes, permitted: bool = True) -> FakePad:
        pad = FakePad(permitted)
        self.pads = {**self.pads, path: pad}
        return pad

    def enumerate(self, vendor_id: int, product_id: int) -> list[dict[str, Any]]:
        ours = (vendor_id, product_id) == (1411, 8288)
        return [{"path": path} for path, pad in self.pads.items() if ours and pad.plugged]

    def device(self) -> "_Device":
        return _Device(self)


class _Device:
    def __init__(self, hid: FakeHid) -> None:
        self._hid = hid

    def open_path(self, path: bytes) -> None:
        pad = self._hid.pads[path]
        if not (pad.plugged and pad.permitted):
            raise OSError("open failed")
        self._socket = pad.socket

    def read(self, max_length: int, timeout_ms: int) -> Sequence[int]:
        self._socket.settimeout(timeout_ms / 1000 or None)
        try:
            data = self._socket.recv(REPORT_BYTES)
        except TimeoutError:
            return []
        if not data:
            raise OSError("read error")
        return list(data[:max_length])

    def close(self) -> None:
        self._socket.close()
