"""A model behind any OpenAI-compatible endpoint."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from factsieve import _checks
from factsieve.llm.types import Message, Reply

CONCURRENCY = 4
FORMAT_REFUSED = (400, 422)


@dataclass
class Model:
    """`base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY. A local server needs no key.

    `timeout` is in seconds, for each try. `extra_body` is added to every request, and `prompt_dir`
    holds your own prompts.
    """

    name: str
    _: KW_ONLY
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 60.0
    max_retries: int = 2
    concurrency: int = CONCURRENCY
    extra_body: Mapping[str, object] | None = field(default=None, repr=False)
    prompt_dir: str | os.PathLike[str] | None = None
    _json_mode: bool = field(default=True, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _checks.text("name", self.name)
        _checks.integer("max_retries", self.max_retries, 0)
        _checks.integer("concurrency", self.concurrency, 1)
        if _checks.number("timeout", self.timeout) <= 0:
            raise ValueError(f"timeout must be more than 0 seconds, not {self.timeout}")
        if not (self.base_url or os.environ.get("OPENAI_BASE_URL") or self._key()):
            raise ValueError("a model needs a base_url, or a key for OpenAI (api_key or OPENAI_API_KEY)")

    def _key(self) -> str | None:
        return self.api_key or os.environ.get("OPENAI_API_KEY")

    def _client(self, kind: str) -> tuple[Any, Any]:
        import openai

        # The SDK refuses an empty key.
        settings = {"api_key": self._key() or "none", "timeout": self.timeout, "max_retries": self.max_retries}
        client = getattr(openai, kind)(base_url=self.base_url, **settings)
        return client, client.chat.completions

    def _request(self, messages: list[Message], json_mode: bool) -> dict[str, Any]:
        wanted = {"response_format": {"type": "json_object"}} if json_mode else {}
        return {"model": self.name, "messages": messages, "extra_body": self.extra_body, **wanted}

    def _tries(self) -> tuple[bool, ...]:
        return (True, False) if self._json_mode else (False,)

    def _outcome(self, result: object, json_mode: bool) -> Reply | None:
        """None when the request should go again without `response_format`."""
        if isinstance(result, Exception):
            status = getattr(result, "status_code", None)
            if json_mode and status in FORMAT_REFUSED:
                return None
            # Servers quote the prompt, or the key, in their error messages.
            return Reply(
                problem=f"the server answered {status}" if status else f"the call failed ({type(result).__name__})"
            )
        self._json_mode &= json_mode
        return _read(result)

    @contextmanager
    def connect(self) -> Iterator[Callable[[list[Message]], Reply]]:
        client, completions = self._client("OpenAI")

        def ask(messages: list[Message]) -> Reply:
            for json_mode in self._tries():
                try:
                    result = completions.create(**self._request(messages, json_mode))
                except Exception as error:
                    result = error
                if reply := self._outcome(result, json_mode):
                    return reply
            raise AssertionError("the last try always has an outcome")

        with client:
            yield ask

    @asynccontextmanager
    async def aconnect(self) -> AsyncIterator[Callable[[list[Message]], Awaitable[Reply]]]:
        """A new client each time, because one cannot outlive its event loop."""
        import asyncio

        # Importing the SDK takes half a second.
        client, completions = await asyncio.to_thread(self._client, "AsyncOpenAI")

        async def ask(messages: list[Message]) -> Reply:
            for json_mode in self._tries():
                try:
                    result = await completions.create(**self._request(messages, json_mode))
                except Exception as error:
                    result = error
                if reply := self._outcome(result, json_mode):
                    return reply
            raise AssertionError("the last try always has an outcome")

        async with client:
            yield ask


def _read(completion: object) -> Reply:
    choices = getattr(completion, "choices", None)
    if not isinstance(choices, list) or not choices:
        return Reply(problem="the server's answer was not a chat completion")
    text = getattr(getattr(choices[0], "message", None), "content", None)
    problem = "the reply was cut off" if getattr(choices[0], "finish_reason", None) == "length" else None
    counts = (getattr(getattr(completion, "usage", None), name, 0) for name in ("prompt_tokens", "completion_tokens"))
    prompt_tokens, completion_tokens = (count if isinstance(count, int) else 0 for count in counts)
    return Reply(text if isinstance(text, str) else "", problem, prompt_tokens, completion_tokens)
