"""The row of pages. Each link leads back to where the visitor left it, with the table in use."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup

from gbviz.hosts.streamlit.link import follow_browser_language, link_language, menu_links
from gbviz.hosts.streamlit.page_buttons import show_page_buttons
from gbviz.hosts.streamlit.upload.session import held
from gbviz.language.translation import _, speaking
from gbviz.pages import LISTED, VIEWS
from gbviz.player import styles

_STYLE = f"<style>{styles(Path(__file__).with_name('static') / 'page.css')}</style>"


def run_page(folder: Path) -> None:
    """Show the navigation, then run the script in `folder` that the address asks for."""
    follow_browser_language()
    language = st.session_state.navigation_language = link_language()
    with speaking(language):
        pages = {
            path: st.Page(
                folder / f"{path.replace('-', '_') or 'boosting'}.py",
                title=_(view.title),
                url_path=path or None,
                default=not path,
            )
            for path, view in VIEWS.items()
        }
        current = st.navigation(list(pages.values()), position="hidden")
        st.set_page_config(f"{current.title} · gbviz", Path(__file__).with_name("icon.svg"), "wide")
        too_old = _(
            "This browser is too old for gbviz. It needs Chrome 123, Safari 17.5 or Firefox 126."
        )
        st.html(_STYLE)
        st.html(Markup('<p class="too-old">{}</p>').format(too_old))  # newer ones hide it
        view = VIEWS[current.url_path]
        links = st.session_state.menu_links = menu_links(view, held() is not None)
        with st.container(key="navigation", horizontal=True, gap=None):
            for path in LISTED:
                page = pages[path]
                st.page_link(page, query_params=dict(links.get(path, {})), disabled=page is current)
            show_page_buttons(view)
        current.run()
