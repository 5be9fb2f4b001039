"""The icon in each system's format. Both of the others can simply wrap a PNG of 256 by 256."""

import struct

from game import paths


def png() -> bytes:
    return paths.shipped("assets", "pictures", "icon.png").read_bytes()


def ico() -> bytes:
    picture = png()
    # One picture; a side of 0 means 256; one plane of 32 bits; its length; where it starts.
    return struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture


def icns() -> bytes:
    picture = png()
    return struct.pack(">4sI4sI", b"icns", 16 + len(picture), b"ic08", 8 + len(picture)) + picture
