"""Tasks that consult a model, written once for both sync and async callers.

A task is a generator: it yields a round of prompts, and is sent the replies. `run` and `arun` make the calls.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from factsieve.llm.client import LLM, Model
from factsieve.llm.replies import read_list
from factsieve.llm.templates import filled_prompt
from factsieve.llm.types import Reply, Request, Usage

T = TypeVar("T")
Task: TypeAlias = Generator[list[Request], list[Reply], T]


class Answer(NamedTuple):
    asked: list[Any]
    items: list[Any]
    is_sound: bool


def halves(batch: list[T]) -> list[list[T]]:
    return [batch[: len(batch) // 2], batch[len(batch) // 2 :]] if len(batch) > 1 else []


class Conversation:
    """One task's use of a model: what each step cost, and what went wrong."""

    def __init__(self, llm: LLM | None) -> None:
        if not (llm is None or isinstance(llm, Model) or callable(llm)):
            raise TypeError(
                f"llm must be a factsieve.Model or a function from messages to text, not {type(llm).__name__}"
            )
        self.llm = llm
        self.prompt_dir = getattr(llm, "prompt_dir", None)
        self._is_refused = False
        self.usage: dict[str, Usage] = {}
        self._problems: dict[str, None] = {}

    @property
    def degraded(self) -> str | None:
        return "; ".join(self._problems) or None

    def complain(self, prompt: str, problem: str) -> None:
        self._problems[f"{prompt}: {problem}"] = None

    def ask(
        self,
        prompt: str,
        batches: Sequence[list[T]],
        context_of: Callable[[list[T]], Mapping[str, object]],
        key: str,
        fields: Mapping[str, str] | None = None,
        smaller: Callable[[list[T]], list[list[T]]] = halves,
    ) -> Task[list[Answer]]:
        """For each batch, the list under `key` in the model's reply. One that is too long gives way to `smaller` ones.

        The list is of strings, or of objects with `fields`, each given by its JSON type.
        """
        item = _object({name: {"type": kind} for name, kind in fields.items()}) if fields else {"type": "string"}
        schema, answers = _object({key: {"type": "array", "items": item}}), []
        variables = getattr(self.llm, "prompt_variables", None) or {}
        while batches and not self._is_refused:
            messages = (filled_prompt(prompt, context_of(batch), self.prompt_dir, variables) for batch in batches)
            replies = yield [Request(pair, schema) for pair in messages]
            again = []
            for batch, reply in zip(batches, replies, strict=True):
                if reply.was_sent:
                    self.usage[prompt] = self.usage.get(prompt, Usage()).plus(reply)
                self._is_refused |= reply.is_final
                if reply.is_too_long and (parts := smaller(batch)):
                    again += parts
                    continue
                items, problem = read_list(reply, key, dict if fields else str)
                answers.append(Answer(batch, items, problem is None))
                if problem:
                    self.complain(prompt, problem)
            batches = again
        return answers + [Answer(batch, [], False) for batch in batches]


def _object(properties: Mapping[str, object]) -> dict[str, object]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _advance(task: Task[T], replies: Any) -> list[Request] | StopIteration:
    try:
        return task.send(replies)
    except StopIteration as stop:  # which cannot be raised through a future
        return stop


def run(task: Task[T], llm: LLM | None) -> T:
    state = _advance(task, None)
    while llm is not None and not isinstance(state, StopIteration):
        from factsieve.llm import calls, loop

        state = _advance(task, loop.wait_for(calls.ask_all(state, llm)))
    result: T = _result(state)
    return result


async def arun(task: Task[T], llm: LLM | None) -> T:
    """The task's own work runs in a thread, so the event loop is never held up."""
    import asyncio

    from factsieve.llm import calls

    state = await asyncio.to_thread(_advance, task, None)
    while llm is not None and not isinstance(state, StopIteration):
        state = await asyncio.to_thread(_advance, task, await calls.ask_all(state, llm))
    result: T = _result(state)
    return result


def _result(state: list[Request] | StopIteration) -> Any:
    assert isinstance(state, StopIteration), "only a task with a model asks anything"
    return state.value
