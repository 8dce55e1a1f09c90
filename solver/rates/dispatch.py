"""Running many deals on a pool, and giving their outcomes in the order of the seeds.

The deals that finish first are the easy ones. Holding results back until all before them are in
makes whatever has been reported or written, at any moment, an unbiased prefix.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from solver.formats.json.batch_file import Outcome, Record, outcome_of
from solver.game.errors import InputError
from solver.rates.ledger import Ledger
from solver.rates.pools import Pool, WorkerDiedError
from solver.rates.work import Item, Job, crashed

_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 128
_MOST_WAITING = 512  # chunks held back behind a slow one, for each pair of workers
_MOST_KNOWN = 1 << 14
_MOST_DEATHS = 4
_WAIT_SECONDS = 0.1  # on Windows, Ctrl-C does not end a wait


@dataclass
class _Chunk:
    """Consecutive deals. `outcomes` has None for each of `items`, which have yet to be run."""

    outcomes: list[Outcome | None] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    records: list[Record] | None = None


class Dispatcher:
    """`keep` is given each chunk's new records, in order."""

    def __init__(
        self,
        job: Job,
        items: Iterable[Item],
        pool: Pool,
        ledger: Ledger | None,
        keep: Callable[[list[Record]], object],
    ) -> None:
        self._keep = keep
        self._job, self._items, self._pool, self._ledger = job, iter(items), pool, ledger
        self._waiting: deque[_Chunk] = deque()
        self._running: dict[Future[list[Record]], _Chunk] = {}
        self._deals, self._seconds = 0, 0.0

    def outcomes(self) -> Generator[Outcome, None, None]:
        while self._feed():
            if self._waiting[0].records is None:
                for future in wait(self._running, _WAIT_SECONDS, FIRST_COMPLETED).done:
                    self._collect(future)
            while self._waiting and (records := self._waiting[0].records) is not None:
                chunk = self._waiting.popleft()
                if records:
                    self._keep(records)
                fresh = map(outcome_of, records)
                yield from (outcome or next(fresh) for outcome in chunk.outcomes)

    def _feed(self) -> bool:
        """Keep every worker one chunk ahead. False once nothing is left."""
        workers = self._pool.size
        room = _MOST_WAITING * (workers + 1) // 2
        while len(self._running) < 2 * workers and len(self._waiting) < room:
            chunk = self._next_chunk()
            if not chunk.outcomes:
                break
            self._waiting.append(chunk)
            if chunk.items:
                if self._ledger:
                    self._ledger.check_open()
                self._running[self._pool.submit(self._job, chunk.items)] = chunk
            else:
                chunk.records = []
                if len(self._waiting) == 1:
                    break
        return bool(self._waiting)

    def _next_chunk(self) -> _Chunk:
        pace = _CHUNK_SECONDS * self._deals / self._seconds if self._seconds else 1
        size = max(1, min(int(pace), self._deals // 4, _LARGEST_CHUNK))
        chunk = _Chunk()
        for item in self._items:
            outcome = self._ledger.outcome(item.key, item.digest) if self._ledger else None
            chunk.outcomes.append(outcome)
            if outcome is None:
                chunk.items.append(item)
            if len(chunk.items) == size or len(chunk.outcomes) == _MOST_KNOWN:
                break
        return chunk

    def _collect(self, future: Future[list[Record]]) -> None:
        chunk = self._running.pop(future)
        try:
            chunk.records = self._pool.result(future)
        except WorkerDiedError:
            chunk.records = [self._run_alone(item) for item in chunk.items]
        self._deals += len(chunk.records)
        self._seconds += sum(record["seconds"] for record in chunk.records)

    def _run_alone(self, item: Item) -> Record:
        """One at a time, so that a deal that kills its worker takes no other with it."""
        for _ in range(_MOST_DEATHS):
            if records := self._attempt([item]):
                return records[0]
        if self._attempt([]) is None:
            raise InputError("the workers die before they begin a deal, so none can be run")
        return crashed(self._job, item)

    def _attempt(self, items: list[Item]) -> list[Record] | None:
        future = self._pool.submit(self._job, items)
        while not wait([future], _WAIT_SECONDS).done:
            continue
        try:
            return self._pool.result(future)
        except WorkerDiedError:
            return None


def records_of(job: Job, items: Iterable[Item], pool: Pool) -> Iterator[Record]:
    """In the order of the items."""
    ready: deque[Record] = deque()
    for _ in Dispatcher(job, items, pool, None, ready.extend).outcomes():
        yield ready.popleft()
