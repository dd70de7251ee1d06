"""Self-contained HTML pages that show what a call did. They run no script and load nothing.

The templates escape whatever they are given, so a result's text stays text. jinja2 loads with the first page.
"""

import os
from functools import cache
from typing import TYPE_CHECKING

from factsieve._results import Result

if TYPE_CHECKING:
    import jinja2


class Viewable(Result):
    """A result that has a page, and shows as that page in a notebook."""

    __slots__ = ()

    def to_html(self) -> str:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return render("notebook.html", page=self.to_html())


def render(template: str, **values: object) -> str:
    page = environment().get_template(template).render(values)
    return page.encode("utf-8", "replace").decode()  # a lone surrogate cannot be saved


@cache
def environment() -> "jinja2.Environment":
    import jinja2

    loader = jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates"))
    made = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    made.filters["grouped"] = "{:,}".format
    made.filters["counted"] = lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}"
    return made
