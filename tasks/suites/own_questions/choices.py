"""A record's choices, in the many ways that files lay them out, and the right ones among them."""

import re
from collections import defaultdict
from string import ascii_uppercase
from typing import Any, NamedTuple

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.tasks.answers.choices import spelling_key
from roomspace.tasks.suites.own_questions.cells import Cells, parts_of, text_of

MAX_CHOICES = len(ascii_uppercase)
MAX_CHOICE_CHARS = 500

_LIST_HEADERS = ("choices", "options", "answerchoices", "answeroptions", "candidates")
_ONE_OF_A_SERIES = re.compile(r"(.*?)([a-z]|[0-9]{1,4})")
_SERIES_OF_CHOICES = re.compile(
    r"|.*(?:choice|option|candidate|alternative)s?|answer|ans|opt?|ending|sol"
)
_WRONG_ANSWERS = re.compile(r"(?:distractor|(?:incorrect|wrong)answer)(s?)[0-9]{0,4}")
_CHOICE_WORD = re.compile(r"choice|option|candidate|alternative|distractor")
_LABELLED = re.compile(r"\(?([a-z])(?:[.):] +(.*)|[.)]?)", re.IGNORECASE | re.DOTALL)


class Choices(NamedTuple):
    words: list[str]
    labels: list[str]
    """The file's letter or number for each, or none where the file puts them in no order."""


def take_choices(cells: Cells, answer: Any) -> Choices:
    """From one column of choices, from a column for each, or from columns of wrong answers."""
    # `answers` holds the choices beside `correct`, but other wordings beside `answer`.
    listed = cells.take([*_LIST_HEADERS, *["answers"] * ("answer" not in cells.headers)])
    parts = _take_series(cells) if listed is None else _listed(listed)
    is_ordered = listed is not None or any(parts.values())
    if not is_ordered:
        parts = _lettered(_take_wrong_answers(cells, answer))
    choices = {label: " ".join(part.split()) for label, part in parts.items() if part}
    words = list(choices.values())
    if any(len(choice) > MAX_CHOICE_CHARS for choice in words):
        raise BadInput(f"a choice is longer than the limit of {MAX_CHOICE_CHARS} characters")
    if len(words) == 1 or (listed is not None and not words):
        raise BadInput("expected two or more choices; put | between them")
    if len(set(map(spelling_key, words)) - {""}) < len(words):
        raise BadInput(f"a reply cannot tell these apart: {quoted(words)}")
    if not words and (strays := _unread_choices(cells.filled(), answer)):
        raise BadInput(
            f"the column {quoted(cells.headers[strays[0]])} seems to hold choices; "
            "name it choices, or give each choice a column, as option_a, option_b"
        )
    return Choices(words, list(choices) if is_ordered else [])


def _listed(value: Any) -> dict[str, str]:
    if isinstance(value, dict) and all(isinstance(value.get(k), list) for k in ("label", "text")):
        if len(value["label"]) != len(value["text"]):
            raise BadInput("the choices have more labels than texts, or fewer")
        return _labelled(list(zip(value["label"], value["text"], strict=True)))
    if isinstance(value, dict):
        return _labelled(list(value.items()))
    if isinstance(value, list) and all(isinstance(v, dict) and "text" in v for v in value):
        if all("label" in choice for choice in value):
            return _labelled([(choice["label"], choice["text"]) for choice in value])
        value = [choice["text"] for choice in value]
    return _lettered(_without_letters(_in_one_line(value) or parts_of(value)))


def _labelled(pairs: list[tuple[Any, Any]]) -> dict[str, str]:
    labels = [text_of(label).strip("().").upper() for label, _ in _within_limit(pairs)]
    if len(set(labels)) < len(labels) or not all(re.fullmatch("[A-Z]|[0-9]+", x) for x in labels):
        raise BadInput(f"each choice needs a letter or number of its own, not {quoted(labels)}")
    parts = zip(labels, (text_of(text) for _, text in pairs), strict=True)
    return dict(sorted(parts, key=lambda part: (len(part[0]), part[0])))


def _lettered(parts: list[str]) -> dict[str, str]:
    return dict(zip(ascii_uppercase, _within_limit(parts), strict=False))


def _within_limit(choices: list[Any]) -> list[Any]:
    if len(choices) > MAX_CHOICES:
        raise BadInput(f"more than the limit of {MAX_CHOICES} choices")
    return choices


def _in_one_line(value: Any) -> list[str]:
    """Such as "(A) left, then up (B) down", which its commas would split wrongly."""
    text = value.strip() if isinstance(value, str) else ""
    if "\n" in text or not (first := re.match(r"(\(?)([Aa])([.):]) ", text)):
        return []
    parts, rest = [], text
    for letter in ascii_uppercase[1:] if first[2] == "A" else ascii_uppercase[1:].lower():
        if found := re.search(rf"[\s,;|]{re.escape(first[1] + letter + first[3])} ", rest):
            parts.append(rest[: found.start()].rstrip(" ,;|"))
            rest = rest[found.start() + 1 :]
        else:
            break
    return [*parts, rest] if parts else []


def _without_letters(parts: list[str]) -> list[str]:
    """Without "A." and "B.", if every choice has its own."""
    found = [_LABELLED.fullmatch(part) for part in parts]
    bare = [
        match[2]
        for letter, match in zip(ascii_uppercase, found, strict=False)
        if match and match[1].upper() == letter and match[2]
    ]
    return bare if len(bare) == len(parts) else parts


def _series(keys: Row) -> dict[str, list[str]]:
    """Headers that count up, as A, B or option1, option2, under what they have in common."""
    ends = defaultdict(list)
    for found in filter(None, map(_ONE_OF_A_SERIES.fullmatch, keys)):
        ends[found[1]].append(found[2])
    series = {}
    for stem, found_ends in ends.items():
        run = sorted(filter(str.isdigit, found_ends), key=int) if stem else []
        if len(run) < 2:
            run = []
            for letter in ascii_uppercase.lower():
                if letter in found_ends:
                    run.append(letter)
                elif len(run) < 2 or ord(letter) > ord(run[-1]) + 1:  # One may be left out.
                    break
        if len(run) > 1:
            series[stem] = [stem + end for end in run]
    return series


def _take_series(cells: Cells) -> dict[str, str]:
    series = _series(cells.left)
    for stem in sorted(filter(_SERIES_OF_CHOICES.fullmatch, series), key=len, reverse=True):
        keys = series[stem]
        parts = _without_letters([text_of(cells.take([key])) for key in keys])
        if keys[0][-1].isdigit():
            return _lettered(parts)
        return {key[-1].upper(): part for key, part in zip(keys, parts, strict=True)}
    return {}


def _take_wrong_answers(cells: Cells, answer: Any) -> list[str]:
    """With the right one, in an order that does not give it away."""
    wrong: list[str] = []
    for found in filter(None, map(_WRONG_ANSWERS.fullmatch, list(cells.left))):
        value = cells.take([found[0]])
        wrong += filter(None, parts_of(value) if found[1] else [text_of(value)])
    right = parts_of(answer) if isinstance(answer, list) else [text_of(answer)]
    return sorted(right + wrong, key=lambda part: stable_hash(part, *wrong)) if wrong else []


def _unread_choices(left: Row, answer: Any) -> list[str]:
    """The headers that would make a free answer of a question with choices, if left out."""
    named = [key for key in left if _CHOICE_WORD.search(key)]
    lists = [key for key, value in left.items() if _holds_several(value)]
    if len(named) > 1 or (named and (named[0] in lists or "|" in str(left[named[0]]))):
        return named
    is_letter = isinstance(answer, str) and re.fullmatch(r"\(?[A-Ja-j]\)?", answer.strip())
    in_series = [key for keys in _series(left).values() for key in keys]
    return in_series + lists if is_letter or answer in [left[key] for key in in_series] else []


def _holds_several(value: Any) -> bool:
    if isinstance(value, str):
        return bool(re.match(r"\s*(\[|\(?A[.)] )", value)) and len(parts_of(value)) > 1
    return isinstance(value, list) and len(value) > 1


def by_words(text: str, choices: Choices) -> str | None:
    return next((c for c in choices.words if spelling_key(c) == spelling_key(text)), None)


def by_label(text: str, choices: Choices) -> str | None:
    """As in "B" or "B. north", where the words must then be that choice's."""
    found = _LABELLED.fullmatch(text)
    labelled = dict(zip(choices.labels, choices.words, strict=False))
    choice = labelled.get(found[1].upper() if found else text)
    return None if found and found[2] and by_words(found[2], choices) != choice else choice


def right_choices(answer: Any, choices: Choices, label_first: bool) -> list[str]:
    """`label_first` settles an answer that is one choice's words and another's label."""

    def choice(text: str) -> str | None:
        worded, labelled = by_words(text, choices), by_label(text, choices)
        return (labelled or worded) if label_first else (worded or labelled)

    if not isinstance(answer, list) and (whole := choice(text_of(answer))):
        return [whole]
    named = {part: choice(part) for part in [*filter(None, parts_of(answer))] or [str(answer)]}
    if strays := [part for part, found in named.items() if found is None]:
        if strays[0].isdigit():
            raise BadInput(
                f"the answer {quoted(strays[0])} could count from 0 or from 1; "
                "give the choice's letter or its words"
            )
        raise BadInput(f"the answer is an {unknown('choice', strays[0], choices.words)}")
    return [words for words in choices.words if words in named.values()]
