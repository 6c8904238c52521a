"""Texts and numbers, in the language of whoever asked."""

from gbviz.language.numbers import denoised, grouped, short
from gbviz.language.translation import LANGUAGES, N_, _, current_language, ngettext, speaking
