"""A model behind any OpenAI-compatible endpoint."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from factsieve import _checks
from factsieve.llm.types import Message, Reply, Request

CONCURRENCY = 4
# Strictest first: llama.cpp enforces only a schema, DeepSeek takes only json_object, and some servers neither.
FORMATS = ("json_schema", "json_object", "none")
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
    _formats: tuple[str, ...] = field(default=FORMATS, init=False, repr=False, compare=False)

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

    def _client(self) -> tuple[Any, Any]:
        import openai

        # The SDK refuses an empty key.
        settings: dict[str, Any] = {
            "api_key": self._key() or "none",
            "timeout": self.timeout,
            "max_retries": self.max_retries,
        }
        client = openai.AsyncOpenAI(base_url=self.base_url, **settings)
        return client, client.chat.completions

    def _arguments(self, request: Request, kind: str) -> dict[str, Any]:
        schema = (
            {"json_schema": {"name": "answer", "strict": True, "schema": request.schema}} if kind == FORMATS[0] else {}
        )
        wanted = {} if kind == FORMATS[-1] else {"response_format": {"type": kind, **schema}}
        return {"model": self.name, "messages": request.messages, "extra_body": self.extra_body, **wanted}

    def _outcome(self, result: object, kind: str) -> Reply | None:
        """None when the request should go again in the next format."""
        if isinstance(result, Exception):
            status = getattr(result, "status_code", None)
            if kind != FORMATS[-1] and status in FORMAT_REFUSED:
                return None
            # Servers quote the prompt, or the key, in their error messages.
            return Reply(
                problem=f"the server answered {status}" if status else f"the call failed ({type(result).__name__})"
            )
        self._formats = FORMATS[FORMATS.index(kind) :]
        return _read(result)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Callable[[Request], Awaitable[Reply]]]:
        """A new client each time, because one cannot outlive its event loop."""
        import asyncio

        # Importing the SDK takes half a second.
        client, completions = await asyncio.to_thread(self._client)

        async def ask(request: Request) -> Reply:
            for kind in self._formats:
                try:
                    result = await completions.create(**self._arguments(request, kind))
                except Exception as error:
                    result = error
                if reply := self._outcome(result, kind):
                    return reply
            raise AssertionError("the last try always has an outcome")

        async with client:
            yield ask


LLM: TypeAlias = Model | Callable[[list[Message]], str | Awaitable[str]]


def _read(completion: object) -> Reply:
    choices = getattr(completion, "choices", None)
    if not isinstance(choices, list) or not choices:
        return Reply(problem="the server's answer was not a chat completion")
    text = getattr(getattr(choices[0], "message", None), "content", None)
    problem = "the reply was cut off" if getattr(choices[0], "finish_reason", None) == "length" else None
    counts = (getattr(getattr(completion, "usage", None), name, 0) for name in ("prompt_tokens", "completion_tokens"))
    prompt_tokens, completion_tokens = (count if isinstance(count, int) else 0 for count in counts)
    return Reply(text if isinstance(text, str) else "", problem, prompt_tokens, completion_tokens)
