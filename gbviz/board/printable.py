"""Notes as one HTML file that needs no server and no script, and prints well."""

from markupsafe import Markup

from gbviz.charts import palette
from gbviz.language.translation import current_language
from gbviz.player import styles

_THEME = {
    "--accent": palette.MODEL,
    "--paper": palette.PAPER,
    "--surface": palette.SURFACE,
    "--ink": palette.INK,
}
_DOCUMENT = Markup("""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<body class="gbviz print" style="{variables}">
<h1>{title}</h1>
{body}
</html>
""")


def printable(title: str, body: Markup) -> str:
    colours = _THEME | {f"--c{light[1:]}": light for light in palette.DARK}
    return _DOCUMENT.format(
        language=current_language(),
        title=title,
        style=Markup(styles("styles/print.css")),  # noqa: S704
        variables=";".join(f"{name}:{colour}" for name, colour in colours.items()),
        body=body,
    )


def section(heading: str, *parts: str) -> Markup:
    return Markup("<section><h2>{}</h2>{}</section>\n").format(heading, Markup("").join(parts))
