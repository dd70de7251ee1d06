"""Sending a round of requests to a `Model`, or to the caller's function."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from factsieve.llm import loop
from factsieve.llm.client import CONCURRENCY, FORMATS, LLM, Model
from factsieve.llm.replies import content_text, failure, read_completion
from factsieve.llm.types import Reply, Request

FORMAT_REFUSED = (400, 422)


async def ask_all(requests: Sequence[Request], llm: LLM) -> list[Reply]:
    """A function is awaited on the current loop. A model's calls all meet on one, where its limit holds."""
    if isinstance(llm, Model):
        return await asyncio.wrap_future(loop.submit(_ask_model(requests, llm)))
    return await _Round(partial(_call, llm), asyncio.Semaphore(CONCURRENCY)).ask_all(requests)


class _Round:
    def __init__(self, ask: Callable[[Request], Awaitable[Reply]], slots: asyncio.Semaphore) -> None:
        self._ask, self._slots = ask, slots
        self._refusal: Reply | None = None

    async def ask_all(self, requests: Sequence[Request]) -> list[Reply]:
        return await asyncio.gather(*map(self._timed, requests))

    async def _timed(self, request: Request) -> Reply:
        async with self._slots:
            if self._refusal:
                return self._refusal._replace(was_sent=False)
            started = time.perf_counter()
            reply = await self._ask(request)
            self._refusal = reply if reply.is_final else self._refusal
            return reply._replace(seconds=time.perf_counter() - started)


async def _call(function: Any, request: Request) -> Reply:
    try:
        result = await loop.in_daemon_thread(partial(function, request.messages))
        result = await result if inspect.isawaitable(result) else result
    except Exception as error:
        return failure(error)
    text = content_text(content := getattr(result, "content", result))  # as in LangChain's messages
    return Reply(problem=f"the reply was {type(content).__name__}, not text") if text is None else Reply(text)


async def _ask_model(requests: Sequence[Request], model: Model) -> list[Reply]:
    running = asyncio.get_running_loop()
    if model._slots is None or model._slots[0] is not running:
        model._slots = running, asyncio.Semaphore(model.concurrency)
    slots = model._slots[1]
    # Importing the SDK takes half a second.
    async with await loop.in_daemon_thread(partial(_client, model)) as client:
        calls = _Round(partial(_complete, model, client.chat.completions), slots)
        # The first goes alone until the key and the format are known to work.
        alone = 0 if model._has_answered else 1
        return await calls.ask_all(requests[:alone]) + await calls.ask_all(requests[alone:])


def _client(model: Model) -> Any:
    import openai

    class Bounded(openai.DefaultAsyncHttpxClient):
        async def send(self, request: Any, **options: Any) -> Any:
            """The SDK's own time-out starts again with every byte that arrives."""
            try:
                async with asyncio.timeout(model.timeout):
                    return await super().send(request, **options)
            except TimeoutError:
                raise openai.APITimeoutError(request) from None

    address, _, query = (model._address() or "").partition("?")
    client = openai.AsyncOpenAI(
        base_url=address or None,
        default_query=dict(parse_qsl(query, keep_blank_values=True)),
        api_key=model._key() or "none",  # the SDK refuses an empty key
        timeout=model.timeout,
        max_retries=model.max_retries,
        http_client=Bounded(),
    )
    client.chat.completions  # noqa: B018  (loads the rest of the SDK, off the loop)
    return client


async def _complete(model: Model, completions: Any, request: Request) -> Reply:
    for kind in model._formats:
        schema = {"json_schema": {"name": "answer", "strict": True, "schema": request.schema}}
        wanted = {"response_format": {"type": kind, **(schema if kind == FORMATS[0] else {})}}
        try:
            completion = await completions.create(
                model=model.name,
                messages=request.messages,
                extra_body=model.extra_body,
                **({} if kind == FORMATS[-1] else wanted),
            )
        except Exception as error:
            reply, status = failure(error), getattr(error, "status_code", None)
            # llama-cpp-python answers a schema with 500.
            is_refused = status in FORMAT_REFUSED or (status == 500 and kind == FORMATS[0] and not model._has_answered)
            if reply.is_too_long or not is_refused:
                break
        else:
            model._formats, model._has_answered = FORMATS[FORMATS.index(kind) :], True
            return read_completion(completion)
    return reply
