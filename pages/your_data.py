from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.upload import show_other_pages, show_upload_bar
from gbviz.views.your_data.page import PAGE as YOUR_DATA

show_upload_bar()
show_board(YOUR_DATA, below=show_other_pages)
