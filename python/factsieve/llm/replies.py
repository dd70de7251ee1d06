"""Reading the list that a prompt asked for out of whatever a model sent."""

import re
from typing import Any

from factsieve.llm.types import Reply

REASONING = "think|thinking|reasoning"
# Far more than any of our prompts asks for; repairing JSON takes more than linear time.
MAX_ANSWER_CHARS = 100_000


def answer(text: str) -> str:
    """What follows the reasoning. Some servers send only its closing tag, and a cut-off reply only the opening one."""
    after = re.split(rf"(?i)</(?:{REASONING})>", text)[-1]
    return re.split(rf"(?i)<(?:{REASONING})>", after)[0].strip()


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
