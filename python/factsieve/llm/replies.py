"""Reading whatever a model sent: its failure, its text, and the list that a prompt asked for."""

import re
from collections.abc import Mapping
from typing import Any

from factsieve.llm.types import Reply

# A tag inside a string of the answer is part of a quote.
TAG_OR_JSON_STRING = r'(?i)<(?P<slash>/?)(?:think|thinking|reasoning)>|[:,\[]\s*+"(?:[^"\\\n]|\\.)*+"(?=\s*+[,\]}])'
# How OpenAI, vLLM, llama.cpp, Anthropic, DashScope and others say that a prompt does not fit.
OVERFLOW = (
    r"(?i)context[ _](?:length|size|window)|(?:prompt|input) (?:is )?too long|too many tokens|range of input length"
    r"|maximum (?:number of tokens|model length)|(?:prompt|input|上下文|输入).{0,12}(?:超长|过长|超过|超出)"
)
# A bad key, no credit, no access, and no such model.
FINAL_STATUSES = (401, 402, 403, 404)
# Far more than any of our prompts asks for; repairing JSON takes more than linear time.
MAX_ANSWER_CHARS = 100_000


def failure(error: Exception) -> Reply:
    """The error's message is not passed on, since servers quote the prompt, or the key, in theirs."""
    status = getattr(error, "status_code", None)
    if status == 413 or (status in (None, 400, 422, 500) and re.search(OVERFLOW, str(error)[:MAX_ANSWER_CHARS])):
        return Reply(problem="the request is longer than the model's context", is_too_long=True)
    problem = f"the server answered {status}" if status else f"the call failed ({type(error).__name__})"
    return Reply(problem=problem, is_final=status in FINAL_STATUSES)


def read_completion(completion: object) -> Reply:
    choices = getattr(completion, "choices", None)
    if not isinstance(choices, list) or not choices:
        return Reply(problem="the server's answer was not a chat completion")
    text = content_text(getattr(getattr(choices[0], "message", None), "content", None))
    problem = "the reply was cut off" if getattr(choices[0], "finish_reason", None) == "length" else None
    counts = (getattr(getattr(completion, "usage", None), name, 0) for name in ("prompt_tokens", "completion_tokens"))
    prompt_tokens, completion_tokens = (count if isinstance(count, int) else 0 for count in counts)
    return Reply(text or "", problem, prompt_tokens, completion_tokens)


def content_text(content: object) -> str | None:
    """A message's content is a string, or a list of strings and blocks, of which only the text blocks count."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else None

    def text_of(block: Any) -> object:
        fields = block if isinstance(block, Mapping) else getattr(block, "__dict__", {})
        return fields.get("text") if fields.get("type", "text") in ("text", "output_text") else None

    texts = (block if isinstance(block, str) else text_of(block) for block in content)
    return "".join(text for text in texts if isinstance(text, str))


def answer(text: str) -> str:
    """What follows the reasoning. Some servers send only its closing tag, and a cut-off reply only the opening one."""
    tags = [tag for tag in re.finditer(TAG_OR_JSON_STRING, text) if tag["slash"] is not None]
    start = max((tag.end() for tag in tags if tag["slash"]), default=0)
    return text[start : min((tag.start() for tag in tags if tag.start() >= start), default=None)].strip()


def read_list(reply: Reply, key: str, item_type: type) -> tuple[list[Any], str | None]:
    """The items under `key` that have `item_type`, and what was wrong with the reply, if anything."""
    import json_repair

    if not (text := answer(reply.text)):
        return [], reply.problem or "the reply held no answer"
    if len(text) > MAX_ANSWER_CHARS:
        return [], f"the reply is longer than {MAX_ANSWER_CHARS} characters"
    try:
        parsed = json_repair.loads(text)
    except (ValueError, RecursionError):
        parsed = None
    # Prose around the JSON makes a list of everything in it that looked like a value.
    values = parsed if isinstance(parsed, list) else [parsed]
    found = next((value[key] for value in reversed(values) if isinstance(value, dict) and key in value), None)
    items = [item for item in found if isinstance(item, item_type)] if isinstance(found, list) else []
    if not items and found != []:
        return [], reply.problem or f'the reply was not JSON with a list of "{key}"'
    is_closed = "}" in text[text.rfind('"') :]
    return items, reply.problem or (None if is_closed else "the reply was cut off")
