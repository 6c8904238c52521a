"""The upload within one visitor's session.

It is kept in the storage, under the session's id, and not in Streamlit's session state, which
outlives the visit. The boards use the last draft that worked, so a failed upload or a bad choice
leaves the previous table in place.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from gbviz.data.remarks import DataError, clipped
from gbviz.data.sample_table import sample_table
from gbviz.data.upload import File, OwnTable, Upload
from gbviz.hosts.streamlit.compat import drop_uploaded_files, is_connected, session_id
from gbviz.hosts.streamlit.link import write_link
from gbviz.hosts.streamlit.upload.storage import NoRoom, Storage
from gbviz.hosts.streamlit.upload.sweeper import start_sweeping
from gbviz.language.translation import _
from gbviz.pages import VIEWS
from gbviz.views.shared.data import UPLOAD
from gbviz.views.your_data.page import PAGE as YOUR_DATA
from gbviz.views.your_data.settings import TableSettings

# What holds for a second file too. Its sheet, separator and header are its own.
_SHARED_OVERRIDES = ("encoding", "decimal", "day_first", "as_text", "as_numbers")


STORAGE = Storage(is_present=is_connected)


def held() -> OwnTable | None:
    return STORAGE.locker(session_id()).table


def draft() -> Upload:
    return STORAGE.locker(session_id()).draft or (held() or sample_table()).upload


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
    try:
        with st.spinner(_("Reading the table…")):
            STORAGE.settle(session_id())
    except NoRoom as refusal:
        discard_draft()
        return str(refusal)
    except DataError as error:
        return f"{clipped(draft().file.name)}: {error}"
    discard_draft()
    write_link(page_settings().but(data=UPLOAD, feature=None, shown_class=None))
    return None


def has_draft() -> bool:
    return STORAGE.locker(session_id()).draft is not None


def discard_draft() -> None:
    st.session_state.pop("unsettled", None)
    if has_draft():
        STORAGE.propose(session_id(), None)


def show_own() -> None:
    write_link(page_settings().but(data=UPLOAD))


def forget() -> None:
    discard_draft()
    STORAGE.forget(session_id())
    write_link(page_settings().but(data="sample", feature=None, shown_class=None))


def fresh(name: str) -> str:
    """A key that changes with each file taken, which empties the uploader and closes its box."""
    return f"{name}-{st.session_state.get('files_taken', 0)}"


def _taken(name: str, content: bytes) -> File:
    st.session_state.files_taken = st.session_state.get("files_taken", 0) + 1
    drop_uploaded_files()
    return File(name, content)


def take_file(key: str) -> None:
    if uploaded := st.session_state[key]:
        _propose(Upload(_taken(uploaded.name, uploaded.getvalue())))


def take_pasted(key: str, name: str) -> None:
    _propose(Upload(_taken(name, st.session_state[key].encode())))


def take_test_file(key: str) -> None:
    if uploaded := st.session_state[key]:
        second = _taken(uploaded.name, uploaded.getvalue())
        _propose(_with_test_file(draft(), second))


def choose(**wishes: Any) -> None:
    _propose(replace(draft(), wishes=replace(draft().wishes, **wishes)))


def read_again(**overrides: Any) -> None:
    upload = draft()
    file = replace(upload.file, overrides={**upload.file.overrides, **overrides})
    _propose(_with_test_file(replace(upload, file=file), upload.test_file))


def _with_test_file(upload: Upload, second: File | None) -> Upload:
    shared = {k: v for k, v in upload.file.overrides.items() if k in _SHARED_OVERRIDES}
    return replace(upload, test_file=second and replace(second, overrides=shared))
