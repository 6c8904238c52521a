"""Data sets: generated, bundled or uploaded, and split into training and validation rows."""

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.data.dataset import Dataset, Rows
