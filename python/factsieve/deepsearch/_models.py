"""The models that a running DeepSearch knows by name."""

import importlib
import sys

from factsieve.llm.client import LLM
from factsieve.llm.types import Message

REGISTRY = "openjiuwen_deepsearch.utils.constants_utils.session_contextvars"
CALLER = "openjiuwen_deepsearch.utils.common_utils.llm_utils"
# Under which DeepSearch counts the tokens.
AGENT = "source_tracer_content_recognition"


def named_model(name: str | LLM) -> LLM | None:
    """A model in a name's place is taken as it is. DeepSearch is never imported: unless it runs, it has no models."""
    if not isinstance(name, str):
        return name
    models = sys.modules[REGISTRY].llm_context.get(None) if name and REGISTRY in sys.modules else None
    if not models or not (model := models.get(name)):
        return None

    async def ask(messages: list[Message]) -> str:
        reply = await importlib.import_module(CALLER).ainvoke_llm_with_stats(model, messages, agent_name=AGENT)
        content: str = reply.get("content", "")
        return content

    return ask
