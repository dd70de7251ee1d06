"""Worker processes whose death costs no job, and which do not outlive their parent.

The standard library's pools share one queue, so they lose all that is under way, or hang, when a worker is killed.
Here each has a pipe of its own.
"""

import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from typing import Any, Generic, Self, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(eq=False)
class _Chunk(Generic[Job, Result]):
    jobs: list[Job]
    results: list[Result] | None = None


class Pool(Generic[Job, Result]):
    """Results come in the order of their jobs. `when_fatal` gives that of a job which kills its worker."""

    def __init__(self, run: Callable[[Job], Result], size: int, when_fatal: Callable[[Job], Result]) -> None:
        self._run, self._size, self._when_fatal = run, size, when_fatal
        self._processes: dict[Any, Process] = {}  # by our end of the pipe
        self._running: dict[Any, _Chunk[Job, Result]] = {}
        self._waiting: deque[_Chunk[Job, Result]] = deque()
        self._in_order: deque[_Chunk[Job, Result]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)

    @property
    def is_busy(self) -> bool:
        return bool(self._in_order)

    def submit(self, jobs: list[Job]) -> None:
        self._in_order.append(_Chunk(jobs))
        self._waiting.append(self._in_order[-1])
        self._collect(timeout=0)

    def results(self, leave: int) -> Iterator[Result]:
        """Those that are ready, and as many more as leave no more than `leave` chunks under way."""
        while self._in_order:
            if (ready := self._in_order[0].results) is not None:
                self._in_order.popleft()
                yield from ready
            elif len(self._in_order) > leave:
                self._collect(timeout=None)
            else:
                return

    def _collect(self, timeout: float | None) -> None:
        for pipe in wait(list(self._running), timeout):
            chunk = self._running.pop(pipe)
            chunk.results = self._receive(pipe)
            if chunk.results is None:
                warnings.warn("a worker died, so its jobs are run again, one at a time", stacklevel=1)
                chunk.results = [self._alone(job) for job in chunk.jobs]
        while self._waiting and len(self._running) < self._size:
            chunk = self._waiting.popleft()
            self._running[self._send(chunk.jobs)] = chunk

    def _alone(self, job: Job) -> Result:
        results = self._receive(self._send([job]))
        return results[0] if results else self._when_fatal(job)

    def _send(self, jobs: list[Job]) -> Any:
        idle = (pipe for pipe, process in self._processes.items() if pipe not in self._running and process.is_alive())
        pipe = next(idle, None) or self._start()
        with suppress(OSError):  # its death shows when the results are read
            pipe.send(jobs)
        return pipe

    def _receive(self, pipe: Any) -> list[Result] | None:
        try:
            results: list[Result] = pipe.recv()
        except (EOFError, OSError):
            self._stop(pipe)
            return None
        return results

    def _start(self) -> Any:
        ours, theirs = Pipe()
        process = Process(target=_serve, args=(theirs, self._run), daemon=True)
        with theirs:
            process.start()
        self._processes[ours] = process
        return ours

    def _stop(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _serve(pipe: Any, run: Callable[[Job], Result]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all, and the parent deals with it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send([run(job) for job in pipe.recv()])


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
