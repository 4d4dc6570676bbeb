"""Exact arithmetic makes many small objects and few cycles, so looking for them seldom pays."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Young collections are rare, so the older generations must not wait for many of them.
RARELY = (2_000_000, 1, 1)


@contextmanager
def rarely_collected() -> Iterator[None]:
    """The caller's own thresholds come back afterwards."""
    usual = gc.get_threshold()
    is_outermost = 0 < usual[0] < RARELY[0]
    if is_outermost:
        gc.set_threshold(*RARELY)
    try:
        yield
    finally:
        if is_outermost:
            gc.set_threshold(*usual)
