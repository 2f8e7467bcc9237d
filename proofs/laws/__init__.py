"""Random variables under any law: independence, sub-Gaussian tails and conditioning."""

from . import conditioning, independence, martingales, moments, subgaussian, sums_and_maxima, tails

# isort: split
from . import maxima, unions
