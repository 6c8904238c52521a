from gbviz.hosts.streamlit.board import show_board
from gbviz.views.ridge_lasso.page import PAGE

show_board(PAGE)
