"""A model behind any OpenAI-compatible endpoint."""

import os
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from factsieve import _checks
from factsieve.llm.types import Message

CONCURRENCY = 4
# Strictest first: llama.cpp enforces only a schema, DeepSeek takes only json_object, and some servers neither.
FORMATS = ("json_schema", "json_object", "none")


@dataclass
class Model:
    """`base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY. A local server needs no key.

    `timeout` is in seconds, for each try. `concurrency` bounds all of its calls in the process. `extra_body` is added
    to every request. `prompt_dir` holds your own prompts, which may use `prompt_variables`.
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
    prompt_variables: Mapping[str, object] | None = field(default=None, repr=False)
    _formats: tuple[str, ...] = field(default=FORMATS, init=False, repr=False, compare=False)
    _has_answered: bool = field(default=False, init=False, repr=False, compare=False)
    _slots: tuple[object, Any] | None = field(default=None, init=False, repr=False, compare=False)  # with their loop

    def __post_init__(self) -> None:
        _checks.text("name", self.name)
        _checks.integer("max_retries", self.max_retries, 0)
        _checks.integer("concurrency", self.concurrency, 1)
        if _checks.number("timeout", self.timeout) <= 0:
            raise ValueError(f"timeout must be more than 0 seconds, not {self.timeout}")
        if not isinstance(self.prompt_variables, Mapping | None):
            raise TypeError(f"prompt_variables must be a mapping, not {type(self.prompt_variables).__name__}")
        if not (self._address() or self._key()):
            raise ValueError("a model needs a base_url, or a key for OpenAI (api_key or OPENAI_API_KEY)")

    def _key(self) -> str | None:
        return self.api_key or os.environ.get("OPENAI_API_KEY")

    def _address(self) -> str | None:
        return self.base_url or os.environ.get("OPENAI_BASE_URL")

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_slots": None}


LLM: TypeAlias = Model | Callable[[list[Message]], str | Awaitable[str]]
