"""Find fonts for users' labels. Matplotlib's own has no Chinese, for one."""

from collections.abc import Iterable

from matplotlib.font_manager import fontManager, get_font

_USUAL = "DejaVu Sans"
_PLACEHOLDERS = "Last Resort"  # Claims every character, and draws each as a box.


def fonts_for(labels: Iterable[str]) -> tuple[list[str], str]:
    """The families to try in turn, and the characters that no installed font has."""
    lacking = {character for label in labels for character in label if not character.isascii()}
    families = [_USUAL]
    upright = (font for font in fontManager.ttflist if font.style == "normal")
    for font in sorted(upright, key=lambda f: (f.name != _USUAL, f.weight != 400, f.name)):
        if lacking and not font.name.startswith(_PLACEHOLDERS):
            try:
                face = get_font(font.fname)
            except (OSError, RuntimeError):  # Matplotlib's list of fonts may be out of date.
                continue
            if held := {character for character in lacking if face.get_char_index(ord(character))}:
                families.append(font.name)
                lacking -= held
    return list(dict.fromkeys(families)), "".join(sorted(lacking))
