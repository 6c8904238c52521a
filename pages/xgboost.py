from gbviz.hosts.streamlit.board import show_board
from gbviz.views.xgboost.page import PAGE

show_board(PAGE)
