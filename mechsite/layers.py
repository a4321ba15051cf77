"""The channel layer for a single process."""

import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 1.0


class InMemoryLayer(InMemoryChannelLayer):
    """Channels scans every channel and group for expiry on each message. Once a second is enough."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + SWEEP_SECONDS
            super()._clean_expired()  # type: ignore[misc]
