"""Serving a message a line. Calls run one at a time, in order.

While one takes long, a second thread reads on. It stops a call that is cancelled as Ctrl-C would,
which every function can take. A quick call never meets that thread, and so is quicker.
"""

import _thread
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import chain
from types import FrameType
from typing import Any, BinaryIO

from solver.api.to_json import to_json
from solver.game.result import Interrupted
from solver.service import rpc
from solver.service.rpc import Id, Method, Params, RefusalError

_READ_AHEAD = 256  # messages. A cancellation behind more of them waits its turn.
_QUIET_SECONDS, _REPORT_SECONDS = 0.5, 0.25  # before a call's first progress, and between two
_LOOK_SECONDS = 0.05
_END = object()
if sys.platform == "win32":
    _STOP = signal.SIGBREAK  # a signal that is only ever simulated
else:
    _STOP = signal.SIGUSR1


class Pipe:
    def __init__(self, methods: Mapping[str, Method], source: BinaryIO, sink: BinaryIO) -> None:
        self._methods = {**methods, "cancel": lambda _params, _progress: None}
        self._incoming, self._sink = _messages_in(source), sink
        self._reading = threading.Lock()
        self._waiting = deque[Any]()  # the message in hand, and those that were read ahead
        self._cancelled = set[Id]()
        self._running: list[Id] = []  # the call that may be stopped now, if any

    def serve(self) -> None:
        """Until the input ends. It must run on the main thread."""
        signal.signal(_STOP, self._stop_if_cancelled)
        threading.Thread(target=self._read_during_long_calls, daemon=True).start()
        while True:
            if not self._waiting:
                with self._reading:
                    if not self._waiting:
                        self._read()
            if (message := self._waiting[0]) is _END:
                return
            if reply := rpc.reply_to(message, self._methods, self._run):
                self._write(reply)
            self._waiting.popleft()
            if self._cancelled:  # an id may be used again
                self._cancelled.intersection_update(chain(*map(_ids_in, self._waiting.copy())))

    def _read_during_long_calls(self) -> None:
        while True:
            call = self._running
            time.sleep(_LOOK_SECONDS)
            while call and call is self._running and len(self._waiting) < _READ_AHEAD:
                with self._reading:
                    if call is self._running and self._read() is _END:
                        return

    def _read(self) -> Any:
        match message := next(self._incoming, _END):
            case {"method": "cancel", "params": {"id": id_}}:
                if any(id_ in _ids_in(other) for other in self._waiting.copy()):
                    self._cancelled.add(id_)
                    _thread.interrupt_main(_STOP)
        self._waiting.append(message)
        return message

    def _run(self, id_: Id, method: Method, params: Params) -> Any:
        due = time.monotonic() + _QUIET_SECONDS

        def progress(unit: str, done: int, total: int | None) -> None:
            nonlocal due
            if id_ is not None and time.monotonic() >= due:
                due, news = time.monotonic() + _REPORT_SECONDS, {"done": done, "total": total}
                self._write(rpc.notification("progress", {"id": id_, "unit": unit, **news}))

        try:
            try:
                self._running = [id_]
                self._stop_if_cancelled(_STOP, None)
                return method(params, progress)
            finally:
                self._running = []
        except KeyboardInterrupt as interrupt:
            if id_ not in self._cancelled:
                raise
            so_far = to_json(interrupt.result) if isinstance(interrupt, Interrupted) else None
            raise RefusalError(rpc.CANCELLED, "the call was cancelled", so_far) from None

    def _stop_if_cancelled(self, _signal: int, frame: FrameType | None) -> None:
        if not any(id_ in self._cancelled for id_ in self._running):
            return
        if _is_importing(frame):  # which would leave a module half made
            return threading.Timer(_LOOK_SECONDS, _thread.interrupt_main, [_STOP]).start()
        self._running = []
        raise KeyboardInterrupt

    def _write(self, text: str) -> None:
        self._sink.write(f"{text}\n".encode())
        self._sink.flush()


def _messages_in(source: BinaryIO) -> Iterator[Any]:
    while line := source.readline(rpc.LARGEST_MESSAGE):
        if len(line) == rpc.LARGEST_MESSAGE:
            while line and not line.endswith(b"\n"):
                line = source.readline(1 << 20)
            yield RefusalError(rpc.BAD_REQUEST, f"a line may have {rpc.LARGEST_MESSAGE >> 20} MB")
        elif not line.isspace():
            yield rpc.parsed(line)


def _ids_in(message: Any) -> list[Id]:
    requests = message if isinstance(message, list) else [message]
    ids = (request.get("id") for request in requests if isinstance(request, dict))
    return [id_ for id_ in ids if id_ is not None and rpc.is_id(id_)]


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
