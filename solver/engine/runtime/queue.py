"""Bucket queues of moves yet to be made, one for each number of deals left."""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.sizes import MAX_DEALS

# A fresh deal scores about 8,000, and the novelty penalties of a long search add as much again.
_BUCKETS = 1 << 13
_LOWEST_PRIORITY = -4096
PRIORITY_STEP = 4

_ENTRY = np.dtype([("next", "u4"), ("parent", "u4"), ("move", "u2")])
_STATE = np.dtype(
    [("used", "i8"), ("lowest", "i8", (MAX_DEALS + 1,)), ("waiting", "i8", (MAX_DEALS + 1,))]
)


@bundle
class Queues(NamedTuple):
    """Each bucket is a linked stack of entries, so the newest of equals comes first."""

    entries: Annotated[Array, _ENTRY]  # entry 0 ends a stack
    buckets: Annotated[Array, np.uint32]
    state: Annotated[Struct, _STATE]


def new_queues(capacity: int, deals_left: int, memory: Memory) -> Queues:
    return Queues(
        memory.empty("entries", capacity, _ENTRY),
        memory.zeros("buckets", (deals_left + 1) * _BUCKETS, np.dtype("u4")),
        struct(_STATE),
    )


@kernel
def restart(queues: Queues, deals_left: int) -> None:
    """Forget all entries, and make ready the queues that a position with so many deals needs."""
    for bucket in range((deals_left + 1) * _BUCKETS):
        queues.buckets[bucket] = 0
    wipe(queues.state.waiting)
    queues.state.used = 0


@kernel
def push(queues: Queues, queue: int, priority: int, parent: int, move: int) -> None:
    state = queues.state
    bucket = queue * _BUCKETS + min(
        max(priority - _LOWEST_PRIORITY, 0) // PRIORITY_STEP, _BUCKETS - 1
    )
    state.used += 1
    entry = queues.entries[state.used]
    entry.next, entry.parent, entry.move = queues.buckets[bucket], parent, move
    queues.buckets[bucket] = state.used
    if state.waiting[queue] == 0 or bucket < state.lowest[queue]:
        state.lowest[queue] = bucket
    state.waiting[queue] += 1


@kernel
def clear(queues: Queues) -> None:
    for queue in range(MAX_DEALS + 1):
        bucket = queues.state.lowest[queue]
        while queues.state.waiting[queue] > 0:
            link = queues.buckets[bucket]
            while link != 0:
                queues.state.waiting[queue] -= 1
                link = queues.entries[link].next
            queues.buckets[bucket] = 0
            bucket += 1


@kernel
def pop(queues: Queues, queue: int) -> tuple[int, int]:
    """The parent and the move of the best entry of a queue that has one."""
    bucket = queues.state.lowest[queue]
    while queues.buckets[bucket] == 0:
        bucket += 1
    entry = queues.entries[queues.buckets[bucket]]
    queues.buckets[bucket] = entry.next
    queues.state.lowest[queue] = bucket
    queues.state.waiting[queue] -= 1
    return int(entry.parent), int(entry.move)
