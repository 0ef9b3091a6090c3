"""Make other people's text safe to show."""

import unicodedata

# The joiners are part of ordinary Persian and Indic spelling.
_KEPT = "\n\u200c\u200d"


def printable(text: str) -> str:
    """Spell out escapes, direction overrides and other control characters. Newlines stay."""
    return "".join(each if _is_harmless(each) else ascii(each)[1:-1] for each in text)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or character in _KEPT or unicodedata.category(character) == "Zs"
