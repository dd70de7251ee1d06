"""Prompts: a static `system.md` and a Jinja2 `user.md` in a folder of the prompt's name."""

import os
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from factsieve import _checks
from factsieve.llm.types import Message

SHIPPED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "prompts")
RESERVED = frozenset({"messages", "history", "prior_messages", "images"})


class PromptError(ValueError):
    """A prompt, or the variables given for it, break the contract."""


class _Template(NamedTuple):
    render: Callable[[Mapping[str, object]], str]
    variables: frozenset[str]
    optional: frozenset[str]  # those that it tests with "is defined"


def build_prompt_messages(
    name: str, context: Mapping[str, object], *, prompt_dir: str | os.PathLike[str] | None = None
) -> list[Message]:
    """The system and user messages of a prompt. A file in `prompt_dir` takes the place of the shipped one."""
    return filled_prompt(name, context, prompt_dir, {})


def is_customised(name: str, prompt_dir: str | os.PathLike[str] | None) -> bool:
    return bool(_read(prompt_dir, name, "system"))


def filled_prompt(
    name: str, context: Mapping[str, object], prompt_dir: str | os.PathLike[str] | None, variables: Mapping[str, object]
) -> list[Message]:
    """`variables` serve all of a model's prompts, so each takes only those that it uses."""
    if not re.fullmatch(r"[\w-]+", _checks.text("name", name)):
        raise PromptError(f"{name!r} is not the name of a prompt")
    if not isinstance(context, Mapping):
        raise TypeError(f"context must be a mapping, not {type(context).__name__}")
    if prompt_dir is not None and not os.path.isdir(prompt_dir):
        raise PromptError(f"the prompt folder {os.fspath(prompt_dir)} does not exist")
    system, user = (_read(prompt_dir, name, part) or _read(SHIPPED, name, part) for part in ("system", "user"))
    if not system or not user:
        raise PromptError(f"there is no prompt {name!r} with both a system.md and a user.md")
    static, template = _compile(system), _compile(user)
    context = {**{key: value for key, value in variables.items() if key in template.variables}, **context}
    # Your own template may leave out some of what the shipped one is given.
    declared = template.variables | _compile(_read(SHIPPED, name, "user")).variables
    for problem, keys in [
        ("must be static, but its system.md uses", static.variables),
        ("cannot take the reserved", RESERVED & {*context, *template.variables}),
        ("does not declare", context.keys() - declared),
        ("is missing", template.variables - template.optional - context.keys()),
    ]:
        if keys:
            raise PromptError(f"the prompt {name!r} {problem} {', '.join(sorted(map(repr, keys)))}")
    return [{"role": "system", "content": static.render({})}, {"role": "user", "content": template.render(context)}]


def _read(folder: str | os.PathLike[str] | None, name: str, part: str) -> str:
    if folder is None or not os.path.isfile(path := os.path.join(folder, name, f"{part}.md")):
        return ""
    with open(path, encoding="utf-8-sig") as file:
        return file.read()


@lru_cache(maxsize=64)
def _compile(source: str) -> _Template:
    import jinja2
    import jinja2.meta
    from jinja2 import nodes

    wrappers = "|".join(set(re.findall(r"</([\w-]+)>", source))) or "(?!)"
    opens_or_closes = re.compile(rf"[<＜](?=\s{{0,20}}/?\s{{0,20}}(?:{wrappers})\b)", re.IGNORECASE)

    def as_text(value: object) -> str:
        return (
            opens_or_closes.sub("&lt;", str(value)).encode("utf-8", "replace").decode()
        )  # lone surrogates cannot be sent

    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=as_text, trim_blocks=True)
    try:
        template = environment.from_string(source)
    except jinja2.TemplateSyntaxError as error:
        raise PromptError(f"line {error.lineno} of a prompt is not valid Jinja2: {error.message}") from error

    def render(context: Mapping[str, object]) -> str:
        try:
            return template.render(context).strip()
        except jinja2.UndefinedError as error:
            raise PromptError(f"a prompt is missing a value: {error.message}") from error

    tree = environment.parse(source)
    tested = (test.node for test in tree.find_all(nodes.Test) if test.name == "defined")
    optional = frozenset(node.name for node in tested if isinstance(node, nodes.Name))
    return _Template(render, frozenset(jinja2.meta.find_undeclared_variables(tree)), optional)
