"""The network, as kernels read it.

Each fighter adds to a few measures of its side, by its archetype and its health. One hidden layer
compares the two sides' measures, and gives the factor by which Lanchester's ratio is wrong.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper
from warhost.core.records import FloatTable, record

MEASURES = 6
NEURONS = 12
MOST_FIGHTERS = 32  # on a side, in training and so in use

NETWORK = record(
    overrules=np.float32,
    direct=(np.float32, MEASURES),
    ours=(np.float32, (NEURONS, MEASURES)),
    theirs=(np.float32, (NEURONS, MEASURES)),
    bias=(np.float32, NEURONS),
    output=(np.float32, NEURONS),
)
# By network and archetype: what a fighter adds to each measure.
WORTH = record(known=np.bool_, alive=(np.float32, MEASURES), healthy=(np.float32, MEASURES))

Network = Annotated[Any, NETWORK]
Networks = Annotated[NDArray[Any], NETWORK]
Worths = Annotated[NDArray[Any], WORTH]


@helper
def correction(network: Network, measures: FloatTable) -> float:
    """From the logarithms of both sides' measures. Swapping the sides inverts it."""
    total = 0.0
    for measure in range(MEASURES):
        total += network.direct[measure] * (measures[0, measure] - measures[1, measure])
    for neuron in range(NEURONS):
        for side in range(2):
            level = float(network.bias[neuron])
            for measure in range(MEASURES):
                level += network.ours[neuron, measure] * measures[side, measure]
                level += network.theirs[neuron, measure] * measures[1 - side, measure]
            total += (1 - 2 * side) * network.output[neuron] * math.tanh(level)
    bound = math.log(network.overrules)
    return math.exp(min(max(total, -bound), bound))
