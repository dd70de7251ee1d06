"""What passes between a task and a model."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from factsieve._results import Result

Message: TypeAlias = dict[str, str]


class Request(NamedTuple):
    messages: list[Message]
    schema: dict[str, object]  # of the JSON that the prompt asks for


class Reply(NamedTuple):
    """`problem` says why the text is missing or incomplete. It never quotes a prompt, a reply or a key."""

    text: str = ""
    problem: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    is_too_long: bool = False  # the request, for the model's context
    is_final: bool = False  # every other request would fail alike
    was_sent: bool = True


@dataclass(frozen=True, slots=True)
class Usage(Result):
    """What one step asked of the model. `seconds` adds up its calls, which may have overlapped."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0

    def plus(self, reply: Reply) -> "Usage":
        return Usage(
            self.calls + 1,
            self.prompt_tokens + reply.prompt_tokens,
            self.completion_tokens + reply.completion_tokens,
            self.seconds + reply.seconds,
        )
