"""Make other people's text safe to show."""


def printable(text: str) -> str:
    """Spell out escapes, direction overrides and other control characters. Newlines stay."""
    return "".join(
        character if character.isprintable() or character == "\n" else ascii(character)[1:-1]
        for character in text
    )
