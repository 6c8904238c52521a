"""Bring the catalogues in line with the source: `python -m gbviz.language.catalogues`."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import write_po

from gbviz.language.translation import LANGUAGES, catalogue_path, read_catalogue

ROOT = Path(__file__).parents[2]
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def marked_messages() -> Catalog:
    """Every text in the source that is marked with `_`, `N_` or `ngettext`."""
    messages = Catalog()
    for path in sorted([*ROOT.glob("gbviz/**/*.py"), *ROOT.glob("pages/*.py")]):
        place = path.relative_to(ROOT).as_posix()
        for line, text, *_rest in extract_from_file("python", path, DEFAULT_KEYWORDS):
            messages.add(text, locations=[(place, line)])
    return messages


def save(language: str, catalogue: Catalog) -> None:
    """The file keeps its own header: Babel's is a form for a translator's name and address."""
    path = catalogue_path(language)
    header = path.read_text(encoding="utf-8").partition("\n\n")[0].rstrip()
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "25% of" for a placeholder
    with path.open("wb") as file:
        file.write(f"{header}\n\n".encode())
        write_po(file, catalogue, 100, omit_header=True, include_lineno=False, ignore_obsolete=True)


def updated(language: str) -> Catalog:
    """New texts arrive untranslated, and those no longer in the source leave."""
    catalogue = read_catalogue(language)
    catalogue.update(marked_messages(), no_fuzzy_matching=True)
    return catalogue


if __name__ == "__main__":
    for language in TRANSLATED:
        save(language, updated(language))
