"""Hidden controls, the language in the link, and the link to share."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from gbviz.board.board import Action, Control
from gbviz.course.sharing import MAX_QR_LETTERS, invitation
from gbviz.pages import VIEWS
from tests.boards import Drawn


def names(drawn):
    return [c.setting.name for c in drawn.board.controls if isinstance(c, Control)]


def test_a_hidden_control_is_gone_but_its_value_holds():
    shown = Drawn("/?learning_rate=0.7")
    hidden = Drawn("/?learning_rate=0.7&hide=learning_rate, max_depth")
    assert set(names(shown)) - set(names(hidden)) == {"learning_rate", "max_depth"}
    assert hidden.text() == shown.text() != Drawn("/").text()


def test_hiding_a_setting_hides_the_button_that_changes_it():
    def buttons(link):
        return {c.label for c in Drawn(link).board.controls if isinstance(c, Action)}

    assert buttons("/") - buttons("/?hide=seed") == {"New sample"}


def test_a_hidden_cursor_stays_where_the_link_put_it():
    hidden = Drawn("/?stage=3&hide=stage")
    assert hidden.board.cursor is None
    assert hidden.text() == Drawn("/?stage=3").text()


def test_a_misspelt_name_is_reported():
    assert "“depth”" in Drawn("/?hide=depth").board.notices[0]


@pytest.mark.parametrize("path", VIEWS)
def test_every_page_keeps_a_chosen_english_and_the_presenter_view(path):
    assert Drawn(f"/{path}?lang=en&present=1").settings.link == {"lang": "en", "present": "1"}


def test_the_shared_link_reads_back_as_it_was():
    link = {"hide": "a,b", "cells": "giá_y~1 & 2_%5F"}
    shared = invitation("https://example.org/by-hand", VIEWS["by-hand"].read(link)[0])
    assert dict(parse_qsl(urlsplit(shared.url).query)) == link
    assert shared.qr_code.startswith("data:image/svg+xml") and not shared.warnings


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        *((host, True) for host in ("localhost", "app.localhost", "127.0.0.1", "[::1]", "0.0.0.0")),
        *((host, False) for host in ("192.168.1.20", "localhost.example.org")),
    ],
)
def test_an_address_that_phones_cannot_reach_is_pointed_out(host, is_local):
    warnings = invitation(f"http://{host}:8501/", Drawn("/").settings).warnings
    assert any("phones cannot reach" in warning for warning in warnings) == is_local


def test_an_upload_and_a_long_link_are_pointed_out():
    assert (
        "cannot carry"
        in invitation("https://example.org/", VIEWS[""].read({"data": "upload"})[0]).warnings[0]
    )
    long = invitation("https://example.org/", VIEWS[""].read({"hide": "1" * MAX_QR_LETTERS})[0])
    assert long.qr_code is None and "too long" in long.warnings[0]
