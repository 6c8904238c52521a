from gbviz.hosts.streamlit.board import show_board
from gbviz.views.by_hand.page import PAGE

show_board(PAGE)
