"""What the terminal says as the server starts. Streamlit's own welcome is turned off: it gives the
address before the server can answer, and it advertises.
"""

from concurrent.futures import Future

import streamlit as st

EVERY_INTERFACE = (None, "0.0.0.0", "::")

ready: Future[str] = Future()  # the app's address, once it can answer


def say(line: str) -> None:
    print(line, flush=True)


def announce() -> None:
    address, port = st.get_option("server.address"), st.get_option("server.port")
    host = "localhost" if address in EVERY_INTERFACE else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = st.get_option("server.baseUrlPath").strip("/")
    url = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/{path}"
    say(f"gbviz is ready at {url}")
    if address in EVERY_INTERFACE:
        say(f"Others on this network can reach it at this computer's address, on port {port}.")
    say("Press Ctrl+C to stop it.")
    ready.set_result(url)
