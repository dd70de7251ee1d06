"""Prompts, the model client, and the reading of replies. Their libraries are imported only when used."""

from factsieve.llm.client import LLM, Model
from factsieve.llm.templates import PromptError, build_prompt_messages
from factsieve.llm.types import Message, Usage

__all__ = ["LLM", "Message", "Model", "PromptError", "Usage", "build_prompt_messages"]
