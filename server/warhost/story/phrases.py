"""Phrases: Jinja templates, sandboxed and limited to wording, so that none can loop or hang."""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, nodes
from jinja2.sandbox import SandboxedEnvironment

from warhost.core.errors import unknown_name

LONGEST_PHRASE = 1000
DEEPEST = 18  # Python compiles blocks nested 20 deep at most
# Each with the number of quoted words that it takes.
FILTERS = {"capitalize": 0, "lower": 0, "title": 0, "upper": 0, "plural": 2, "listed": 1}
WORDING = (
    *(
        nodes.Template,
        nodes.Output,
        nodes.TemplateData,
        nodes.Name,
        nodes.Const,
        nodes.Concat,
        nodes.Filter,
    ),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
)


class Listed(tuple[str, ...]):
    """Several names, as one word."""

    def __str__(self) -> str:
        return ", ".join(self)


Words = Mapping[str, str | int | bool | Listed]


def _capitalize(word: object) -> str:
    """Jinja's own would put the rest in lower case, names and all."""
    return str(word)[:1].upper() + str(word)[1:]


def _plural(count: object, one: str, many: str) -> str:
    return one if (len(count) if isinstance(count, tuple) else count) == 1 else many


def _listed(names: object, last: str) -> str:
    if isinstance(names, Listed) and len(names) > 1:
        return f"{Listed(names[:-1])} {last} {names[-1]}"
    return str(names)


_environment = SandboxedEnvironment(undefined=StrictUndefined, autoescape=False)
_environment.filters |= {"capitalize": _capitalize, "plural": _plural, "listed": _listed}


def check_phrase(text: str, sample: Words) -> str:
    """Refuse a phrase that could not be said with words like `sample`."""
    if len(text) > LONGEST_PHRASE:
        raise ValueError(f"a phrase may be {LONGEST_PHRASE} characters long at most")
    try:
        _check_node(_environment.parse(text), sample, 0)
    except TemplateSyntaxError as error:
        raise ValueError(f"cannot read this phrase: {error.message}") from None
    except RecursionError:
        raise ValueError("this phrase nests too deeply") from None
    return text


def _check_node(node: nodes.Node, sample: Words, depth: int) -> None:
    if depth > DEEPEST:
        raise ValueError("this phrase nests too deeply")
    if not isinstance(node, WORDING):
        raise ValueError("a phrase may hold only {{ words }}, comparisons and {% if %}")
    for child in node.iter_child_nodes():
        _check_node(child, sample, depth + 1)
    if isinstance(node, nodes.Const) and node.value == math.inf:
        raise ValueError("this phrase has a number that is too large")
    if isinstance(node, nodes.Name) and node.name not in sample:
        raise ValueError(unknown_name("word", node.name, sample))
    if isinstance(node, nodes.Filter):
        if node.name not in FILTERS:
            raise ValueError(unknown_name("filter", node.name, FILTERS))
        quoted = all(isinstance(it, nodes.Const) and _is_text(it, sample) for it in node.args)
        if len(node.args) != FILTERS[node.name] or not quoted or node.dyn_args or node.dyn_kwargs:
            raise ValueError(f"`{node.name}` takes {FILTERS[node.name] or 'no'} quoted words")
    if isinstance(node, nodes.Compare):
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        kinds = {_is_text(side, sample) for side in sides}
        orders = any(operand.op not in ("eq", "ne") for operand in node.ops)
        searches = any(operand.op in ("in", "notin") for operand in node.ops)
        if (orders and (None in kinds or len(kinds) > 1)) or (searches and kinds != {True}):
            raise ValueError("this phrase compares a number with text")


def _is_text(node: nodes.Node, sample: Words) -> bool | None:
    """None where it cannot be told."""
    if isinstance(node, nodes.Name):
        word = sample.get(node.name, 0)
        return None if isinstance(word, tuple) else isinstance(word, str)
    if isinstance(node, nodes.Const) and node.value is not None:
        return isinstance(node.value, str)
    return True if isinstance(node, nodes.Concat | nodes.Filter) else None


@lru_cache(maxsize=4096)
def _compiled(text: str) -> Template:
    return _environment.from_string(text)


def say(text: str, words: Words) -> str:
    """Words go in as data and are never read as a template themselves."""
    return " ".join(_compiled(text).render(words).split())


def sentence(text: str, words: Words, names: Collection[str] = ()) -> str:
    """With a capital, unless it starts with one of these players' names."""
    said = say(text, words)
    return said if said.startswith(tuple(names)) else _capitalize(said)
