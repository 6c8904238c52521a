from gbviz.hosts.streamlit.board import show_board
from gbviz.views.boosting.page import PAGE

show_board(PAGE)
