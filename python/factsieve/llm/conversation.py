"""Tasks that consult a model, written once for both sync and async callers.

A task is a generator: it yields a round of prompts, and is sent the replies. `run` and `arun` make the calls.
"""

import inspect
import time
from collections.abc import Awaitable, Callable, Generator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeAlias, TypeVar

from factsieve.llm.client import CONCURRENCY, Model
from factsieve.llm.replies import read_list
from factsieve.llm.templates import build_prompt_messages
from factsieve.llm.types import LLM, Message, Reply, Usage

T = TypeVar("T")
Task: TypeAlias = Generator[list[list[Message]], list[Reply], T]


class Conversation:
    """One task's use of a model: what each step cost, and what went wrong."""

    def __init__(self, llm: "LLM | None") -> None:
        if not (llm is None or isinstance(llm, Model) or callable(llm)):
            raise TypeError(
                f"llm must be a factsieve.Model or a function from messages to text, not {type(llm).__name__}"
            )
        self.llm = llm
        self.usage: dict[str, Usage] = {}
        self._problems: dict[str, None] = {}

    @property
    def degraded(self) -> str | None:
        return "; ".join(self._problems) or None

    def complain(self, prompt: str, problem: str) -> None:
        self._problems[f"{prompt}: {problem}"] = None

    def ask(
        self, prompt: str, contexts: Sequence[Mapping[str, object]], key: str, item_type: type
    ) -> Task[list[tuple[list[Any], bool]]]:
        """For each context, the list under `key` in the model's reply, and whether the reply was sound."""
        folder = getattr(self.llm, "prompt_dir", None)
        replies = (
            (yield [build_prompt_messages(prompt, context, prompt_dir=folder) for context in contexts])
            if contexts
            else []
        )
        answers = []
        for reply in replies:
            self.usage[prompt] = self.usage.get(prompt, Usage()).plus(reply)
            items, problem = read_list(reply, key, item_type)
            answers.append((items, problem is None))
            if problem:
                self.complain(prompt, problem)
        return answers


def _advance(task: Task[T], replies: Any) -> list[list[Message]] | StopIteration:
    try:
        return task.send(replies)
    except StopIteration as stop:  # which cannot be raised through a future
        return stop


def run(task: Task[T], llm: "LLM | None") -> T:
    state = _advance(task, None)
    while not isinstance(state, StopIteration):
        from concurrent.futures import ThreadPoolExecutor

        connection = llm.connect() if isinstance(llm, Model) else nullcontext(partial(_call, llm))
        with connection as ask, ThreadPoolExecutor(_concurrency(llm)) as pool:
            replies = list(pool.map(partial(_timed, ask), state))
        state = _advance(task, replies)
    result: T = state.value
    return result


async def arun(task: Task[T], llm: "LLM | None") -> T:
    """The task's own work runs in a thread, so the event loop is never held up."""
    import asyncio

    slots = asyncio.Semaphore(_concurrency(llm))

    async def timed(ask: Callable[[list[Message]], Awaitable[Reply]], messages: list[Message]) -> Reply:
        async with slots:
            started = time.perf_counter()
            return (await ask(messages))._replace(seconds=time.perf_counter() - started)

    state = await asyncio.to_thread(_advance, task, None)
    while not isinstance(state, StopIteration):
        async with llm.aconnect() if isinstance(llm, Model) else nullcontext(partial(_acall, llm)) as ask:
            replies = await asyncio.gather(*(timed(ask, messages) for messages in state))
        state = await asyncio.to_thread(_advance, task, replies)
    result: T = state.value
    return result


def _concurrency(llm: object) -> int:
    return llm.concurrency if isinstance(llm, Model) else CONCURRENCY


def _timed(ask: Callable[[list[Message]], Reply], messages: list[Message]) -> Reply:
    started = time.perf_counter()
    return ask(messages)._replace(seconds=time.perf_counter() - started)


def _call(function: Any, messages: list[Message]) -> Reply:
    import asyncio

    return asyncio.run(_acall(function, messages))


async def _acall(function: Any, messages: list[Message]) -> Reply:
    import asyncio

    try:
        result = await asyncio.to_thread(function, messages)
        result = await result if inspect.isawaitable(result) else result
    except Exception as error:
        return Reply(problem=f"the call failed ({type(error).__name__})")
    text = getattr(result, "content", result)  # as in LangChain's messages
    return Reply(text) if isinstance(text, str) else Reply(problem=f"the reply was {type(text).__name__}, not text")
