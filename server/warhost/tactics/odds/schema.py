"""A network, as `warhost train` writes it."""

from typing import Annotated

from pydantic import Field

from warhost.core.schema import Label, Spec
from warhost.tactics.odds.network import MEASURES, NEURONS

MOST_ARCHETYPES = 100

Weight = Annotated[float, Field(ge=-1000, le=1000)]
Positive = Annotated[float, Field(ge=1e-6, le=1e6)]
Weights = Annotated[list[Weight], Field(min_length=MEASURES, max_length=MEASURES)]
Worths = Annotated[list[Positive], Field(min_length=MEASURES, max_length=MEASURES)]


class WorthSpec(Spec):
    stamp: Label
    """A hash of the archetype as it was trained on."""
    alive: Worths
    """What each one adds to its side's measures."""
    healthy: Worths
    """What it adds besides at full health, and in proportion below that."""


class NeuronSpec(Spec):
    ours: Weights
    """Weights on its own side's measures."""
    theirs: Weights
    """Weights on the enemy's."""
    bias: Weight
    """Its level before those."""
    output: Weight
    """Its weight in the correction."""


class NetworkSpec(Spec):
    """Learnt odds, which `warhost train` writes. Only `overrules` is for changing by hand."""

    overrules: Annotated[float, Field(ge=1, le=100)]
    """The most that it may multiply or divide Lanchester's ratio by."""
    # This and the archetypes are not checked as names, so that removing one breaks no world.
    tactics: Label
    """What both sides fought by in training."""
    stamp: Label
    """A hash of the rules that those fights were fought by."""
    certainty: Positive
    """The log odds of a win, for each unit of the logarithm of `power`."""
    archetypes: Annotated[dict[Label, WorthSpec], Field(max_length=MOST_ARCHETYPES)]
    """Those that it knows."""
    direct: Weights
    """Weights on the differences between the sides' measures."""
    neurons: Annotated[list[NeuronSpec], Field(min_length=NEURONS, max_length=NEURONS)]
    """The hidden layer."""
