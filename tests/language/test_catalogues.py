"""Every text has a translation that can stand in for it."""

import re
from string import Formatter

import pytest

from gbviz.language.catalogues import TRANSLATED, marked_messages
from gbviz.language.translation import _, catalogue_path, ngettext, read_catalogue, speaking


@pytest.fixture(scope="module")
def marked():
    return {message.id for message in marked_messages() if message.id}


@pytest.fixture(scope="module", params=TRANSLATED)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def pairs(language):
    """English and its translation, as the app looks it up. Both languages have one plural form."""
    with speaking(language):
        return [
            (m.id[-1], ngettext(*m.id, 2)) if m.pluralizable else (m.id, _(m.id))
            for m in read_catalogue(language)
            if m.id
        ]


def placeholders(text):
    return {(name, spec) for _text, name, spec, _kind in Formatter().parse(text) if name}


def test_the_catalogue_translates_exactly_the_marked_texts(language, marked):
    messages = [message for message in read_catalogue(language) if message.id]
    done = {m.id for m in messages if (m.string[0] if m.pluralizable else m.string) and not m.fuzzy}
    assert done == marked, "run `make catalogues`, and translate the new texts"


def test_placeholders_match(pairs):
    assert not [pair for pair in pairs if placeholders(pair[0]) != placeholders(pair[1])]


def test_argument_names_stay_as_they_are(pairs):
    def names(text):
        return set(re.findall(r"\b[a-z]{2,}(?:_[a-z0-9]{2,})+\b", text))

    assert not [pair for pair in pairs if names(pair[0]) - names(pair[1])]


def test_no_sentence_is_left_in_english(pairs):
    assert not [a for a, b in pairs if a == b and re.search(r"\b(the|is|of|and|to)\b", a)]


def test_the_catalogue_says_who_translated_it(language):
    assert "Model-translated" in catalogue_path(language).read_text(encoding="utf-8")[:200]
