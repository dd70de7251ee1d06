"""Tasks that consult a model, written once for both sync and async callers.

A task is a generator: it yields a round of prompts, and is sent the replies. `run` and `arun` make the calls.
"""

import inspect
import time
from collections.abc import Awaitable, Callable, Generator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeAlias, TypeVar

from factsieve.llm.client import CONCURRENCY, LLM, Model
from factsieve.llm.replies import read_list
from factsieve.llm.templates import build_prompt_messages
from factsieve.llm.types import Reply, Request, Usage

T = TypeVar("T")
Task: TypeAlias = Generator[list[Request], list[Reply], T]


class Conversation:
    """One task's use of a model: what each step cost, and what went wrong."""

    def __init__(self, llm: LLM | None) -> None:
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
        self, prompt: str, contexts: Sequence[Mapping[str, object]], key: str, **fields: str
    ) -> Task[list[tuple[list[Any], bool]]]:
        """For each context, the list under `key` in the model's reply, and whether the reply was sound.

        The list is of strings, or of objects with `fields`, each given by its JSON type.
        """
        item = _object({name: {"type": kind} for name, kind in fields.items()}) if fields else {"type": "string"}
        schema, folder = _object({key: {"type": "array", "items": item}}), getattr(self.llm, "prompt_dir", None)
        requests = [Request(build_prompt_messages(prompt, context, prompt_dir=folder), schema) for context in contexts]
        replies = (yield requests) if requests else []
        answers = []
        for reply in replies:
            self.usage[prompt] = self.usage.get(prompt, Usage()).plus(reply)
            items, problem = read_list(reply, key, dict if fields else str)
            answers.append((items, problem is None))
            if problem:
                self.complain(prompt, problem)
        return answers


def _object(properties: Mapping[str, object]) -> dict[str, object]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _advance(task: Task[T], replies: Any) -> list[Request] | StopIteration:
    try:
        return task.send(replies)
    except StopIteration as stop:  # which cannot be raised through a future
        return stop


def run(task: Task[T], llm: LLM | None) -> T:
    state = _advance(task, None)
    while not isinstance(state, StopIteration):
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        # In a thread of its own, because the caller's may already run an event loop, as a notebook's does.
        with ThreadPoolExecutor(1) as thread:
            replies = thread.submit(asyncio.run, _ask_all(state, llm)).result()
        state = _advance(task, replies)
    result: T = state.value
    return result


async def arun(task: Task[T], llm: LLM | None) -> T:
    """The task's own work runs in a thread, so the event loop is never held up."""
    import asyncio

    state = await asyncio.to_thread(_advance, task, None)
    while not isinstance(state, StopIteration):
        state = await asyncio.to_thread(_advance, task, await _ask_all(state, llm))
    result: T = state.value
    return result


async def _ask_all(requests: Sequence[Request], llm: LLM | None) -> list[Reply]:
    import asyncio

    slots = asyncio.Semaphore(llm.concurrency if isinstance(llm, Model) else CONCURRENCY)

    async def timed(ask: Callable[[Request], Awaitable[Reply]], request: Request) -> Reply:
        async with slots:
            started = time.perf_counter()
            return (await ask(request))._replace(seconds=time.perf_counter() - started)

    async with llm.connect() if isinstance(llm, Model) else nullcontext(partial(_acall, llm)) as ask:
        return await asyncio.gather(*(timed(ask, request) for request in requests))


async def _acall(function: Any, request: Request) -> Reply:
    import asyncio

    try:
        result = await asyncio.to_thread(function, request.messages)
        result = await result if inspect.isawaitable(result) else result
    except Exception as error:
        return Reply(problem=f"the call failed ({type(error).__name__})")
    text = getattr(result, "content", result)  # as in LangChain's messages
    return Reply(text) if isinstance(text, str) else Reply(problem=f"the reply was {type(text).__name__}, not text")
