"""One event loop for the process, in a thread of its own.

An async client cannot move between loops, and the caller's thread may already run one, as a notebook's does.
"""

import asyncio
import contextvars
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")
THREAD_NAME = "factsieve-llm"
# By process, since a fork has none of its parent's threads.
_loops: dict[int, asyncio.AbstractEventLoop] = {}


def submit(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    if (loop := _loops.get(os.getpid())) is None:
        new = asyncio.new_event_loop()
        if (loop := _loops.setdefault(os.getpid(), new)) is new:
            threading.Thread(target=loop.run_forever, name=THREAD_NAME, daemon=True).start()
        else:
            new.close()
    return asyncio.run_coroutine_threadsafe(coroutine, loop)


def wait_for(coroutine: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C cancels it."""
    if threading.current_thread().name == THREAD_NAME:
        coroutine.close()
        raise RuntimeError("an async llm function cannot call factsieve's sync functions with a model: await acheck")
    future = submit(coroutine)
    try:
        return future.result()
    finally:
        future.cancel()


async def in_daemon_thread(function: Callable[[], T]) -> T:
    """Unlike an executor's thread, a stalled one does not keep the process from exiting."""
    future: Future[T] = Future()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function())
            except BaseException as error:
                future.set_exception(error if isinstance(error, Exception) else RuntimeError("the function exited"))

    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    return await asyncio.wrap_future(future)
