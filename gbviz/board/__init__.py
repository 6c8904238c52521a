"""What every page is made of: settings, fits, tabs, and the board that a host sends on."""

from gbviz.board.board import IN_TAB, MAIN, Action, Board, Control, Download, Frame, page_link
from gbviz.board.derivation import Derivation
from gbviz.board.effort import CannotDraw, shared_out
from gbviz.board.fit import Fit, Method
from gbviz.board.setting_kinds import Choice, Flag, Number, Setting, Text, log_ticks
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, opened, still
from gbviz.board.view import AnyView, View
