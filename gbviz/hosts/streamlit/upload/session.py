"""The upload within one visitor's session.

It is kept in the storage, under the session's id, and not in Streamlit's session state, which
outlives the visit. The boards use the last draft that worked, so a failed upload or a bad choice
leaves the previous table in place.
"""

import re
from io import BytesIO
from typing import Any

import streamlit as st

from gbviz.data.file import File
from gbviz.data.remarks import Alternative, DataError, clipped
from gbviz.data.sample_table import sample_table
from gbviz.data.upload import OwnTable, Upload
from gbviz.hosts.streamlit.compat import drop_uploaded_files, is_connected, session_id
from gbviz.hosts.streamlit.link import forget_links, write_link
from gbviz.hosts.streamlit.upload.storage import NoRoom, Storage
from gbviz.hosts.streamlit.upload.sweeper import start_sweeping
from gbviz.language.translation import _
from gbviz.pages import VIEWS
from gbviz.views.shared.data import UPLOAD
from gbviz.views.shared.predictions_tab import PREDICTIONS
from gbviz.views.your_data.page import PAGE as YOUR_DATA
from gbviz.views.your_data.settings import TableSettings

STORAGE = Storage(is_present=is_connected)


def held() -> OwnTable | None:
    return STORAGE.locker(session_id()).table


def _sample() -> OwnTable:
    return sample_table(page_settings().target)


def draft() -> Upload:
    return STORAGE.locker(session_id()).draft or (held() or _sample()).upload


def _propose(upload: Upload) -> None:
    start_sweeping(STORAGE)
    try:
        STORAGE.propose(session_id(), upload)
        st.session_state.unsettled = True  # until the link follows: a rerun may come in between
    except NoRoom as refusal:
        st.session_state.refusal = str(refusal)


def page_settings() -> TableSettings:
    settings: TableSettings = VIEWS[YOUR_DATA.path].read(st.query_params.to_dict())[0]
    return settings


def settle() -> str | None:
    """Make the draft the visitor's table, or say why it cannot be."""
    if "refusal" in st.session_state or "unsettled" not in st.session_state:
        return st.session_state.pop("refusal", None)
    before = _to_predict()
    try:
        with st.spinner(_("Reading the table…")):
            STORAGE.settle(session_id())
    except NoRoom as refusal:
        discard_draft()
        return str(refusal)
    except DataError as error:
        return f"{clipped(draft().file.name)}: {error}"
    discard_draft()
    _show(UPLOAD, tab=PREDICTIONS.name if _to_predict() not in (None, before) else None)
    return None


def _to_predict() -> bytes | None:
    table = held()
    return table.upload.new_file.content if table and table.upload.new_file else None


def _show(data: str, target: int | None = None, tab: str | None = None) -> None:
    settings = page_settings().but(data=data, target=target, feature=None, shown_class=None)
    write_link(settings.but(tab=tab or settings.tab))


def has_draft() -> bool:
    return STORAGE.locker(session_id()).draft is not None


def discard_draft() -> None:
    st.session_state.pop("unsettled", None)
    if has_draft():
        STORAGE.propose(session_id(), None)


def show_own() -> None:
    write_link(page_settings().but(data=UPLOAD, target=None))


def forget() -> None:
    discard_draft()
    STORAGE.forget(session_id())
    st.session_state.pop("had_table", None)  # so it is not missed
    forget_links(UPLOAD)
    _show("sample")


def fresh(name: str) -> str:
    """A key that changes with each file taken, which empties the uploader and closes its box."""
    return f"{name}-{st.session_state.get('files_taken', 0)}"


def _taken(name: str, content: bytes) -> File:
    st.session_state.files_taken = st.session_state.get("files_taken", 0) + 1
    drop_uploaded_files()
    return File(name, content)


def _received(key: str) -> File | None:
    """None too if a quick click names a file again that was already taken and dropped."""
    uploaded = st.session_state.get(key)
    return _taken(uploaded.name, uploaded.getvalue()) if isinstance(uploaded, BytesIO) else None


def take_file(key: str) -> None:
    if file := _received(key):
        _propose(Upload(file))


def take_pasted(key: str, name: str) -> None:
    _propose(Upload(_taken(name, st.session_state[key].encode())))


def take_test_file(key: str) -> None:
    if file := _received(key):
        _propose(draft().tested_on(file))


def take_new_file(key: str) -> None:
    if file := _received(key):
        _propose(draft().predicting(file))


def choose(**wishes: Any) -> None:
    _propose(draft().choosing(**wishes))


def choose_target(name: str) -> None:
    """The sample is nobody's secret, so its target can go into the link, and outlive a reload."""
    if held() or has_draft():
        choose(target=name)
    elif name == sample_table().upload.choices.target:
        _show("sample")
    else:
        _show("sample", draft().file.table.frame.columns.get_loc(name))


def read_again(**overrides: Any) -> None:
    _propose(draft().reading(**overrides))


def leave_out_lines(typed: str) -> None:
    if re.fullmatch(r"(?:[,; ]*[0-9]{1,7}\b)*[,; ]*", typed):
        read_again(skip_lines=tuple(sorted(set(map(int, re.findall("[0-9]+", typed))))))
    else:
        st.session_state.refusal = _("Type line numbers with commas between them, like 5, 12.")


def take(way: Alternative) -> None:
    _propose(draft().decided(way))


def decide(token: str) -> None:
    """Take an alternative of the table on the board. One that is no longer on offer is ignored."""
    table = held()
    if table and page_settings().data != UPLOAD:
        st.session_state.refusal = _("To change the sample, first forget your own table.")
        return
    table = table or _sample()
    ways = {way.token: way for remark in table.remarks for way in remark.alternatives}
    if token in ways:
        _propose(table.upload.decided(ways[token]))
