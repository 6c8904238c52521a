from gbviz.hosts.streamlit.board import show_board
from gbviz.views.start.page import PAGE

show_board(PAGE)
