"""No English reaches the screen past the catalogues."""

import html
import re
from gettext import NullTranslations

import orjson
import pytest

from benchmarks.links import option_links, scene_links
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Real
from gbviz.data.sample_table import sample_file
from gbviz.language import translation
from gbviz.language.catalogues import marked_messages
from gbviz.pages import VIEWS
from tests.boards import Drawn

LINKS = [
    *option_links(),
    *scene_links(),
    *(f"/?data=circle&leaf=A&row=3&node=0&tab={tab}" for tab in ("leaves", "split", "row")),
    *(f"/by-hand?data={data}&step={n}" for data in ("houses", "labels") for n in range(1, 12)),
]
SHOWN_FIELDS = {
    "text", "ticktext", "hovertext", "hovertemplate", "title", "label", "help", "note",
    "description", "lead", "guide", "headline", "notices",
}  # fmt: skip
NAMES = "scikit-learn XGBoost LightGBM CatBoost RSS exp err exact hist approx reg_lambda lambda"
NAMES += " gbviz RMSE arg" + "".join(f" {path or 'boosting'}_example" for path in VIEWS).replace(
    "-", "_"
)


class Blots(NullTranslations):
    """Turns each letter of a marked text into a blot, so that any letter left was not marked."""

    def __init__(self):
        super().__init__()
        ids = [message.id for message in marked_messages()]
        self.marked = {text for id in ids for text in ((id,) if isinstance(id, str) else id)}

    def gettext(self, message):
        blotted = re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "é", message)
        return blotted if message in self.marked else message

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def texts(part, field=""):
    if isinstance(part, dict):
        for name, value in part.items():
            yield from texts(value, name)
    elif isinstance(part, list):
        for value in part:
            yield from texts(value, field)
    elif isinstance(part, str) and field in SHOWN_FIELDS:
        yield part


def words_on_screen(link):
    board = orjson.loads(Drawn(f"{link}&lang=id").sent)
    notes = [part for part in board["pool"].values() if isinstance(part, str)]
    options = [label for control in board["controls"] for _, label in control.get("options", [])]
    markup = " ".join([*texts(board), *notes, *options])
    text = re.sub(r"(?s)<(pre|code)\b.*?</\1>|<[^>]*>|\{.*?\}", " ", markup)
    return set(re.findall(r"[A-Za-z_]{3,}", html.unescape(text)))


def names_that_stay():
    """Libraries, their arguments, and what other people's data calls its columns."""
    samples = [source.read() for source in SOURCES.values() if isinstance(source, Real)]
    columns = [(*s.feature_names, s.target_name, *(s.classes or ())) for s in samples]
    file, settings = sample_file(), [name for view in VIEWS.values() for name in view.table]
    arguments = [name for name in settings if "_" in name or name in ("gamma", "alpha")]
    return set(re.findall(r"[A-Za-z_]+", f"{NAMES} {arguments} {columns} {file.name}")) | set(
        re.findall(r"[A-Za-z]+", file.content.decode())
    )


@pytest.fixture
def blotted(monkeypatch):
    blots = Blots()
    monkeypatch.setattr(translation, "_translations", lambda language: blots)
    monkeypatch.setattr("gbviz.data.built_in.catalogue.current_language", lambda: "blots")


@pytest.mark.slow
def test_every_word_on_screen_comes_from_a_catalogue(blotted):
    names, english = names_that_stay(), {}
    for link in LINKS:
        for word in words_on_screen(link):
            if not any(name.startswith(word) for name in names):  # a long name may be clipped
                english.setdefault(word, link)
    assert not english, str(english)
