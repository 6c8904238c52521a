"""Notes as one HTML file that needs no server and no script, and prints well."""

from pathlib import Path

from markupsafe import Markup

from gbviz.charts import palette

_STYLE_SHEETS = ("base.css", "notes.css", "by_hand.css", "exercises.css", "paper.css")
_THEME = {
    "--st-primary-color": palette.MODEL,
    "--st-background-color": palette.PAPER,
    "--st-secondary-background-color": palette.SURFACE,
    "--st-text-color": palette.INK,
}
_DOCUMENT = Markup("""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<body class="gbviz paper" style="{variables}">
<h1>{title}</h1>
{body}
</html>
""")


def printable(title: str, body: Markup, language: str) -> str:
    folder = Path(__file__).parents[2].joinpath("player")
    style = "".join((folder / name).read_text("utf-8") for name in _STYLE_SHEETS)
    colours = _THEME | {f"--c{light[1:]}": light for light in palette.DARK}
    return _DOCUMENT.format(
        language=language,
        title=title,
        style=Markup(style),  # noqa: S704
        variables=";".join(f"{name}:{colour}" for name, colour in colours.items()),
        body=body,
    )
