"""A tree, drawn from the top down. Labels appear wherever there is room for them."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from gbviz.charts import marks, palette, tree_folding
from gbviz.charts.panels import Chart, Trace
from gbviz.charts.picks import BRANCH_SETTING, LEAF_SETTING, NODE_SETTING, Picks
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.trees.tree import Tree, TreeNode

PIXELS_PER_SPAN = 78  # a panel's width on a 1280-pixel screen, per twelfth
PIXELS_PER_LETTER = 5.9
PIXELS_HIGH = 215
PHONE_PIXELS = 330
LEAF_NOTE_PIXELS = 50
NAN = float("nan")

_LAYOUT = marks.layout(
    marks.hidden_axis((0, 1)), marks.hidden_axis((0, PIXELS_HIGH)), l=2, r=2, t=2, b=2
)


class Wording(NamedTuple):
    """What to write at a node, most important line first."""

    fork: Callable[[TreeNode], list[str]]
    leaf: Callable[[TreeNode], list[str]]
    leaf_lines: int


def _fitting(lines: list[str], pixels: float, most_lines: int) -> str:
    """The leading lines that fit."""
    kept = []
    for text in lines[:most_lines]:
        if len(text) * PIXELS_PER_LETTER > pixels:
            break
        kept.append(marks.as_text(text))
    return "<br>".join(kept)


def tree_chart(
    tree: Tree,
    title: str,
    wording: Wording,
    span: int = 6,
    picks: Picks | None = None,
    lit: int | None = None,
) -> Chart:
    """Given `picks`, its leaves and forks can be clicked, and the picked ones are ringed.

    A large tree can then be zoomed into. The way from the root to the leaf `lit` stands out.
    """
    nodes = tree.nodes
    view = tree_folding.window(tree, picks.branch if picks else None)
    root, zoomed, across, width, depth, folded = view
    pixels_per_tip = span * PIXELS_PER_SPAN / width[root]
    fork_lines = len(wording.fork(nodes[root])) if nodes[root].left else 1
    foot = 14 + 15 * wording.leaf_lines
    head = 4 + 15 * fork_lines
    level_pixels = (PIXELS_HIGH - foot - head) / max(depth, 1)
    x = {i: place / width[root] for i, place in across.items()}
    y = {i: PIXELS_HIGH - head - (nodes[i].depth - nodes[root].depth) * level_pixels for i in x}
    if not depth:
        y[0] = PIXELS_HIGH / 2
    forks = [i for i in x if width[i] > 1]
    leaves = {i: position for position, i in enumerate(tree.leaves) if i in x}
    tips = [i for i in x if width[i] == 1 and i not in folded]
    tip_size = min(20.0, max(5.0, pixels_per_tip - 2))
    # Leaves that stand above pruned branches have room for their letters, however deep those go.
    narrowest = min((width[i] for i in leaves), default=1) * pixels_per_tip
    size = max(tip_size, min(15.0, narrowest - 2))

    def taken(i: int) -> int:
        """The pixels beside a pruned node that hold the numbers of the leaf above it."""
        return LEAF_NOTE_PIXELS if nodes[i].parent in leaves else 0

    # A fork's label stands on its bar, and the branch from above stops short of the label.
    text, headroom = {}, dict.fromkeys(x, 0.0)
    for i in forks:
        room = fork_lines if i == root else int((level_pixels - 3) // 14.5)
        room = min(room, 1) if i in leaves else room  # its other lines stand below it
        text[i] = _fitting(wording.fork(nodes[i]), width[i] * pixels_per_tip - taken(i), room)
        headroom[i] = (text[i].count("<br>") + 1) * 14.5 + 2 if text[i] else 0

    clearance = {i: headroom[i] + (size / 2 if i in leaves and headroom[i] else 0) for i in x}

    def branches(name: str, chosen: list[int], colour: str, dash: str) -> Trace:
        xs, ys = [], []
        for i in chosen:
            a, b = nodes[i].left, nodes[i].left + 1
            xs += [x[a], x[a], x[b], x[b], NAN]
            ys += [y[a] + clearance[a], y[i], y[i], y[b] + clearance[b], NAN]
        return marks.line(name, xs, ys, colour, 1.5, dash=dash)

    made = [i for i in forks if nodes[i].splits]
    faded = [i for i in forks if not nodes[i].splits]
    notes = [
        _fitting(wording.leaf(nodes[i]), width[i] * pixels_per_tip, wording.leaf_lines)
        for i in leaves
    ]
    labelled = [i for i in forks if text[i]]
    traces = [
        branches("pruned branches", faded, palette.FAINT, "dot"),
        branches("branches", made, palette.MUTED, "solid"),
        marks.labels(
            "splits",
            [x[i] for i in labelled],
            [y[i] + clearance[i] - headroom[i] / 2 + 1 for i in labelled],
            [text[i] for i in labelled],
            [palette.INK if nodes[i].splits else palette.MUTED for i in labelled],
            size=12,
        ),
        marks.points(
            "pruned leaves",
            [x[i] for i in tips if i not in leaves],
            [y[i] for i in tips if i not in leaves],
            palette.FAINT,
            tip_size / 2,
        ),
        marks.badges(
            "leaves",
            [x[i] for i in leaves],
            [y[i] for i in leaves],
            [palette.leaf_name(position) if size >= 12 else "" for position in leaves.values()],
            [palette.series_colour(position) for position in leaves.values()],
            size,
        ),
        marks.labels(
            "leaf values",
            [x[i] for i in leaves],
            [
                y[i] - size / 2 - 2 - 7.3 * (n.count("<br>") + 1)
                for i, n in zip(leaves, notes, strict=True)
            ],
            notes,
            size=12,
        ),
    ]
    if folded or zoomed:
        traces += _folds(view, x, y, tip_size, can_open=picks is not None)
    if lit is not None:
        way = [i for i in tree.path_to(lit) if i in x]
        xs = [place for above, i in pairwise(way) for place in (x[above], x[i], x[i], NAN)]
        ys = [
            h for above, i in pairwise(way) for h in (y[above], y[above], y[i] + clearance[i], NAN)
        ]
        traces.insert(2, marks.line("path", xs, ys, palette.MODEL, 4))
        traces.append(marks.rings("reached", [x[way[-1]]], [y[way[-1]]], palette.MODEL, size + 6))
    if picks:
        traces += _handles(
            tree, picks, {i: (x[i], y[i]) for i in x if i not in folded}, leaves, size
        )
    if picks and tree_folding.is_large(tree):
        traces.append(tree_folding.buttons(tree, view, picks.branch, PIXELS_HIGH - 13))
    if root:
        title = _("{tree}; a branch at depth {n}").format(tree=title, n=nodes[root].depth)
    count = len(tree.leaves)
    description = ngettext("A tree with {n} leaf.", "A tree with {n} leaves.", count)
    needed_per_tip = max(
        (len(line) * PIXELS_PER_LETTER + taken(i)) / width[i]
        for i, lines in [*text.items(), *zip(leaves, notes, strict=True)]
        for line in lines.split("<br>")
    )
    fits_a_phone = width[root] * max(needed_per_tip, 24) <= PHONE_PIXELS
    min_width = 0 if span <= 6 or fits_a_phone else int(0.85 * span * PIXELS_PER_SPAN)
    return Chart("tree", title, traces, _LAYOUT, description.format(n=count), span, 1, min_width)


def _folds(
    view: tree_folding.Window,
    x: dict[int, float],
    y: dict[int, float],
    size: float,
    *,
    can_open: bool,
) -> list[Trace]:
    """A triangle for each branch that is not drawn, over its number of leaves."""
    folded = view.folded
    xs, ys = [x[i] for i in folded], [y[i] for i in folded]
    shape = {"symbol": "triangle-up"}
    folds = marks.points("folded", xs, ys, palette.MUTED, size, opacity=1, marker=shape)
    template = _("{n} leaves") if view.zoomed else ""
    counts = [template.format(n=count) for count in folded.values()]
    return [
        marks.clickable(folds, BRANCH_SETTING, list(folded)) if can_open else folds,
        marks.labels("folded leaves", xs, [h - 18 for h in ys], counts, palette.MUTED, size=11),
    ]


def _handles(
    tree: Tree,
    picks: Picks,
    places: dict[int, tuple[float, float]],
    leaves: dict[int, int],
    size: float,
) -> list[Trace]:
    """What takes the clicks: a dot on each fork, and an unseen one on each leaf."""

    def at(chosen: Iterable[int | None]) -> tuple[list[float], list[float]]:
        found = [places[i] for i in chosen if i in places]
        return [x for x, _y in found], [y for _x, y in found]

    # A dot would make a pruned node look as solid as the rest.
    forks = sorted(i for i in places.keys() - leaves.keys() if not tree.nodes[i].pruned)
    letters = [palette.leaf_name(position) for position in leaves.values()]
    position = picks.leaf_position(tree)
    picked = [None if position is None else tree.leaves[position], picks.node]
    dots = marks.points("forks", *at(forks), palette.MUTED, 7, opacity=1)
    targets = marks.points("leaf targets", *at(leaves), palette.PAPER, 20, opacity=0)
    return [
        marks.clickable(dots, NODE_SETTING, forks),
        marks.clickable(targets, LEAF_SETTING, letters),
        marks.rings("picked", *at(picked[:1]), palette.INK, size + 5),
        marks.rings("picked fork", *at(picked[1:]), palette.INK, 13),
    ]


def constant_chart(start: float, span: int = 6) -> Chart:
    """What stands in the tree's place at stage 0."""
    text = f"F₀ = {short(start, 5)}"
    traces = [marks.labels("start", [0.5], [PIXELS_HIGH / 2], [text], palette.MODEL, size=26)]
    return Chart("tree", _("No tree yet, only a constant"), traces, _LAYOUT, text, span)
