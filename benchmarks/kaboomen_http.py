"""Requests a second with moving players, under wrk: python -m benchmarks.kaboomen_http [--original URL]"""

import argparse
import contextlib
import http.client
import random
import re
import statistics
import subprocess
import threading
from collections.abc import Iterator
from urllib.parse import urlsplit

from benchmarks.kaboomen_common import STEPS, our_server

PATHS = ("/simple", "/standard/0", "/extended/0")


@contextlib.contextmanager
def walkers(url: str, count: int) -> Iterator[list[str]]:
    """While the list holds a "go", each player gets a random direction five times a second."""
    web, done, going = http.client.HTTPConnection(urlsplit(url).netloc), threading.Event(), []

    def ask(path: str) -> str:
        web.request("GET", path)
        return web.getresponse().read().decode()

    def walk() -> None:
        while not done.wait(0.2):
            web.close()
            for token in tokens if going else ():
                ask(f"/{token}/{random.choice(STEPS)}")

    tokens = [ask(f"/create/P{number}").split(",")[0] for number in range(count)]
    thread = threading.Thread(target=walk)
    thread.start()
    try:
        yield going
    finally:
        done.set()
        thread.join()


def wrk(url: str, seconds: int) -> tuple[float, float]:
    """Requests a second, and the 99th percentile in milliseconds."""
    text = subprocess.check_output(["wrk", "-t1", "-c64", f"-d{seconds}", "--latency", url], text=True)
    assert "Non-2xx" not in text and "Socket errors" not in text, text
    rate, (p99, unit) = (
        re.findall(r"Requests/sec:\s+([\d.]+)", text)[0],
        re.findall(r"99%\s+([\d.]+)(\w+)", text)[0],
    )
    return float(rate), float(p99) * {"us": 0.001, "ms": 1, "s": 1000}[unit]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--original", metavar="URL", help="an original that has just been started")
    parser.add_argument("--level", default="classic")
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=3)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with our_server(f"--level={options.level}") as server, contextlib.ExitStack() as stack:
        urls = {"ours": server.addresses.local} | ({"original": options.original} if options.original else {})
        going = {name: stack.enter_context(walkers(url, options.players)) for name, url in urls.items()}
        for path in PATHS:
            runs: dict[str, list[tuple[float, float]]] = {name: [] for name in urls}
            for _ in range(options.runs):
                for name, url in urls.items():
                    going[name].append("go")
                    runs[name].append(wrk(url + path, options.seconds))
                    going[name].clear()
            for name, figures in runs.items():
                rate, p99 = (statistics.median(column) for column in zip(*figures, strict=True))
                print(f"{path:12} {name:9} {rate:8,.0f} requests/s   p99 {p99:5.1f} ms")


if __name__ == "__main__":
    main()
