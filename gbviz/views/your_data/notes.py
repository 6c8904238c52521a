"""What was done to the table."""

from markupsafe import Markup

from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.remarks import Remark, clipped
from gbviz.data.upload import OwnTable
from gbviz.language.translation import _

SHOWN_COLUMNS = 40
SHOWN_REMARKS = 60


def _with_buttons(remark: Remark) -> Markup:
    button = Markup('<button type="button" data-decision="{}">{}</button>')
    buttons = (button.format(way.token, way.text()) for way in remark.alternatives)
    return Markup(" ").join([remark.text(), *buttons])


def steps_note(table: OwnTable, large: bool) -> Note:
    items: list[tuple[str, bool]]
    items = [(_with_buttons(remark), remark.doubtful) for remark in table.remarks[:SHOWN_REMARKS]]
    if rest := len(table.remarks) - len(items):
        items.append((_("Further notes, not shown here: {n}.").format(n=rest), False))
    if large:
        message = _(
            "The table is large: trees try 256 bins for each feature (tree_method hist), "
            "and the two lower charts use a sample of the rows."
        )
        items.insert(sum(doubtful for _text, doubtful in items), (message, False))
    listing = Markup().join(
        Markup('<li class="{}">{}</li>').format("warning" * doubtful, text)
        for text, doubtful in items
    )
    title = _("What was done to {name}").format(name=clipped(table.name))
    return Note("steps", Markup('<ul class="steps" tabindex="0">{}</ul>').format(listing), title, 7)


def columns_left_out(columns: int) -> Markup:
    message = _("Only {shown} of {n} columns are shown.").format(shown=SHOWN_COLUMNS, n=columns)
    return markup.paragraph(message, "aside") if columns > SHOWN_COLUMNS else Markup()
