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
    stamp: Label  # of the archetype as it was trained on
    alive: Worths
    healthy: Worths  # at full health, and in proportion below it


class NeuronSpec(Spec):
    ours: Weights
    theirs: Weights
    bias: Weight
    output: Weight


class NetworkSpec(Spec):
    overrules: Annotated[float, Field(ge=1, le=100)]
    # This and the archetypes are not checked as names, so that removing one breaks no world.
    tactics: Label
    stamp: Label  # of the rules that its fights were fought by
    certainty: Positive  # the log odds of a win, for each unit of the logarithm of `power`
    archetypes: Annotated[dict[Label, WorthSpec], Field(max_length=MOST_ARCHETYPES)]
    direct: Weights
    neurons: Annotated[list[NeuronSpec], Field(min_length=NEURONS, max_length=NEURONS)]
