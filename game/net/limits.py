"""Rate limits. Time is an argument, in seconds."""

from collections import OrderedDict
from collections.abc import Hashable


class Bucket:
    """Allows a burst, then a steady rate."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = burst
        self._then: float | None = None

    def allows(self, now: float, cost: float = 1) -> bool:
        """True uses up the cost; a refusal costs nothing."""
        if self._then is not None:
            self._left = min(self._burst, self._left + max(0, now - self._then) * self._per_second)
        self._then = now
        if self._left < cost:
            return False
        self._left -= cost
        return True


class Limiter:
    """A bucket for each key, in bounded memory: the key that was quiet longest is forgotten first."""

    def __init__(self, per_second: float, burst: float, most_keys: int = 20_000) -> None:
        self._rate = (per_second, burst)
        self._most_keys = most_keys
        self._buckets: OrderedDict[Hashable, Bucket] = OrderedDict()

    def allows(self, key: Hashable, now: float, cost: float = 1) -> bool:
        bucket = self._buckets[key] = self._buckets.get(key) or Bucket(*self._rate)
        self._buckets.move_to_end(key)
        if len(self._buckets) > self._most_keys:
            self._buckets.popitem(last=False)
        return bucket.allows(now, cost)
