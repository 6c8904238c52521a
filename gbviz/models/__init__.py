"""The engine: losses, one tree grower, boosting and linear paths. No charts, no Streamlit."""

from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.boosting.scores import Curves
from gbviz.models.boosting.step import Leaf, Step
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Tree, TreeNode
