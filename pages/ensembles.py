from gbviz.hosts.streamlit.board import show_board
from gbviz.views.ensembles.page import PAGE

show_board(PAGE)
