"""What the benchmarks share."""

import time

import psutil


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def summary(seconds):
    median, p99 = (percentile(seconds, share) * 1000 for share in (0.5, 0.99))
    return f"median {median:.2f} ms, p99 {p99:.2f} ms, most {max(seconds) * 1000:.2f} ms (n = {len(seconds)})"


def idle(pid, seconds=10):
    """A process's share of a core over the next while, and its resident memory."""
    process = psutil.Process(pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    share = (sum(process.cpu_times()[:2]) - before) / seconds
    return f"{share:.1%} of a core, {process.memory_info().rss / 1e6:.0f} MB"
