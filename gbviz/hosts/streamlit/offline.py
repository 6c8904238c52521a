"""Keeping the server from contacting any other host."""

from streamlit import net_util


def stay_offline() -> None:
    """Streamlit checks an unknown Origin against this machine's public address, which it asks an
    outside service for. No option turns that off, and the app's own pages never need it.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
