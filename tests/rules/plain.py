"""The rule language over two plain facts, `x` and `y`."""

import numpy as np

from warhost.core.schema import Names
from warhost.rules.compiler import RuleCompiler
from warhost.rules.facts import Facts
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.rules.weighing import weigh


class Fact(Facts):
    X = "number", "One input"
    Y = "number", "Another"
    HAS_TRAIT = "true/false", "True of the second trait", "trait"


class Rules(RuleSet, Choice):
    FACTS = Fact
    options: list[Option]


def compiled(options, **rest):
    names = Names({"trait": ["timid", "berserker"]})
    rules = Rules.model_validate({"options": options, **rest}, context=names)
    compiler = RuleCompiler(names)
    compiler.add(rules, rules.options, rules)
    return compiler.book()


def weights(book, x=0, y=0):
    def look_up(fact, argument):
        return {Fact.X: x, Fact.Y: y, Fact.HAS_TRAIT: argument}[fact]

    return weigh(book, book.programs[0], Fact, look_up, np.size(x))


def value_of(expression, x=0, y=0, **values):
    book = compiled([{"weight": expression}, {"weight": f"-({expression})"}], values=values)
    positive, negative = weights(book, x, y)
    return (positive - negative).squeeze()
