"""Work out which of a question's choices a reply names."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from roomspace.tasks.answers.final import read_answer
from roomspace.tasks.answers.markers import MAX_ANSWER_CHARS, Stated
from roomspace.tasks.answers.markup import plain, unbulleted
from roomspace.tasks.answers.numbers import NUMBER_WORDS
from roomspace.tasks.answers.statement import (
    ENDINGS,
    FILLERS,
    SEPARATORS,
    Token,
    asserted,
    opens_with_choice,
)
from roomspace.tasks.answers.writing import THEN

_WORD = re.compile(r"n/a\b|(?:(?<!\w)-(?=\d))?[^\W_]+(?:[-_'.][^\W_]+)*|[^\s\"'“”‘\[\]_]")
_DASHES = str.maketrans("‐‑–−’", "----'")
_SHORT_CHARS = 200
_AFTER_NO = frozenset(["it", "the", "they", "that", "this", "there", "i", "we", "not", "is"])
_BESIDE_CHOICES = SEPARATORS | FILLERS
_BOOLEANS = {"true": "yes", "false": "no"}
_BARE_LABEL = re.compile(r"#?([A-Z]|\d{1,2})\.?")
_LABELLED = ("number", "object")  # "3" alone names the choice "number 3".
_SENTENCE_END = re.compile(r"\n|(?<=[a-z*][.!]) ")
_SUMMING_UP = re.compile(
    r"^(?:conclusion|verdict|result|final) ?:"
    r"| (?:is|are) (?:my|the) (?:final |correct )?answers?[.!]?$",
    re.IGNORECASE,
)
_ALSO = re.compile(r"(?i)\b(?:also|too|as well)\b")
_AFTERTHOUGHT = re.compile(
    r"""(?:^|[.;(])\ ?(?:(?:but|however|though|although),?\ )?(?P<before>[^.;(]{1,60}?)
        \ (?:(?:is|are|(?:would|could|may|might)\ be)
              \ (?:also\ (?:possible|valid|correct)|(?:possible|valid|correct),?\ (?:too|as\ well))
           | (?:would|could|may|might)\ also\ be\ (?:possible|valid|correct)
           | also\ (?:works?|fits?) | (?:works?|fits?),?\ (?:too|as\ well))
        (?=[.;)!]|$|,?\ (?:because|since|as)\b)
      | \b(?:it|answer)\ (?:could|can|may|might)\ also\ be\ (?P<after>[^.;)]{1,60})""",
    re.IGNORECASE | re.VERBOSE,
)
_FORMULA = re.compile(r"\w ?[<>≤≥≠] ?\w")
_RULING_OUT = re.compile(
    r"(?:\bnot|cannot|impossible|ruled? out|exclud|eliminat|wrong|incorrect|invalid|reject"
    r"|options|choices|candidates|consider).*:$",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:yes|no)\s*[,.!:—-](?! (?:I can |I will|I'll|sure|of c))|yes (?:it|the)\b", re.IGNORECASE
)
_LAST_VERDICT = re.compile(
    r"[.!\n](?:(?!\b(?:if|would|why|not|only)\b|n't)[^.!?:\n])*\b(yes|no)\W*$"
)
_SECOND_THOUGHTS: dict[tuple[str, ...], re.Pattern[str]] = {
    ("yes",): re.compile(r"\bno[*\"]*(?:[,.!]|$)|\bwait[,.]", re.IGNORECASE | re.MULTILINE),
    ("no",): re.compile(r"\byes\b|\bwait[,.]", re.IGNORECASE),
}
_OTHER_SPELLINGS = {
    "overlap": ("overlaps", "overlapping"),
    "centre": ("center",),
    "cannottell": ("can't tell", "cannot be determined", "cannot be told"),
    "backleft": ("behind-left", "behind and to the left", "rear-left"),
    "backright": ("behind-right", "behind and to the right", "rear-right"),
    "dontknow": ("do not know", "dk", "unknown"),
    "tppi": ("tpp-1", "tpp^ -1", "tpp inverse"),
    "ntppi": ("ntpp-1", "ntpp^ -1", "ntpp inverse"),
}
_COMPASS = re.compile(r"(?:(n)orth|(s)outh)?(?:(e)ast|(w)est)?")


def read_choices(reply: str, choices: Sequence[str]) -> tuple[str, ...] | None:
    """The choices in a reply's final answer, in the order given, or None if it names none.

    A list item that is no choice is kept as typed, so that such a list is never right.
    """
    offered = tuple(choices)
    if all(THEN in choice for choice in offered):
        reply = _between_steps(offered).sub(rf"\1{THEN}", reply)
    return read_answer(
        reply, lambda answer: _stated(answer, offered), lambda text: _unmarked(text, offered)
    )


@lru_cache(maxsize=64)
def _between_steps(choices: tuple[str, ...]) -> re.Pattern[str]:
    """Where each choice is a sequence, a reply may join its steps with commas or arrows."""
    steps = "|".join(sorted({re.escape(step) for one in choices for step in one.split(THEN)}))
    joint = r'"? ?(?:[,→]|-?>|,? ?(?:and )?then) ?"?(?:the |turn |go )?'
    return re.compile(rf"\b({steps}){joint}(?=(?:{steps})\b)", re.IGNORECASE)


def spelling_key(text: str) -> str:
    """The same for `North-East`, `north east` and `northeast`."""
    return _key(*_words(text))


def _stated(answer: Stated, choices: tuple[str, ...]) -> tuple[str, ...] | None:
    read = _read_short_lines if len(answer.line) <= _SHORT_CHARS else _read_lines
    named, is_direct = read(tuple(answer.lines), choices)
    if not is_direct and (answer.marker == "mention" or _FORMULA.search(answer.line)):
        return None
    if named and not set(_afterthoughts(answer.rest, choices)) <= set(named):
        return None
    if last_word := _LAST_VERDICT.search(answer.rest[-_SHORT_CHARS:].lower()):
        said = {word.lower() for word in named or ()}
        if said | {last_word[1]} == {"yes", "no"} and len(said) == 1:
            return None  # It answers Yes, and ends on "No".
    below = _sentences(answer.rest.strip().partition("\n")[2]) if len(answer.lines) == 1 else []
    closing = _listed(below[::-1], choices)
    if not closing or "".join(below[: -len(closing)][-1:]).rstrip("* ").endswith((":", "?")):
        return named
    # The reply goes on to end with choices alone. They settle what was only mentioned.
    last = _choices_in(closing[::-1])
    if answer.marker == "mention" or not is_direct:
        return last
    return named if set(last or ()) <= set(named or ()) else None


def _afterthoughts(text: str, choices: tuple[str, ...]) -> Iterator[str]:
    """The choices that are allowed beside the answer, as in "East is also possible"."""
    for line in filter(_ALSO.search, text.split("\n")):
        for found in _AFTERTHOUGHT.finditer(plain(line)):
            yield from _choices_in(_listed([found["before"] or found["after"]], choices)) or ()


def _read_lines(
    lines: tuple[str, ...], choices: tuple[str, ...]
) -> tuple[tuple[str, ...] | None, bool]:
    """The choices that the lines assert, and whether they open with one."""
    tokens = [_tokens(line, choices) for line in lines]
    if lines and re.search(r"\w-$", lines[-1]):  # Cut off, as in "north, north-".
        return None, False
    return asserted(tokens), bool(tokens) and opens_with_choice(tokens[0])


_read_short_lines = lru_cache(maxsize=1 << 14)(_read_lines)


def _unmarked(text: str, choices: tuple[str, ...]) -> tuple[str, ...] | None:
    """Without a marker, only choices standing alone count, or an opening "Yes," or "No,"."""
    lines = _sentences(text[-MAX_ANSWER_CHARS:])
    if closing := _listed(lines[::-1], choices):
        lead_in = "".join(lines[: -len(closing)][-1:])[-_SHORT_CHARS:]
        return None if _RULING_OUT.search(plain(lead_in)) else _choices_in(closing[::-1])
    opening = plain(text[:_SHORT_CHARS].partition("\n")[0])
    lines = _sentences(text[:MAX_ANSWER_CHARS])
    if leading := _listed(lines, choices):
        named = _choices_in(leading)
        later = (_choices_in(_listed([line], choices)) for line in lines[len(leading) :])
        if any(other not in (None, named) for other in later):  # Headings, one to each choice.
            return None
        if not set(asserted([_tokens(plain(lines[-1]), choices)]) or ()) <= set(named or ()):
            return None
    else:
        named = asserted([_tokens(opening, choices)]) if _OPENING.match(opening) else None
        if named is None or len(named) > 1:
            return None
    doubt = _SECOND_THOUGHTS.get(tuple(map(str.lower, named or ())))
    return None if doubt and doubt.search(text) else named


def _sentences(text: str) -> list[str]:
    return [line for line in _SENTENCE_END.split(text) if line.strip(" \t`$")]


def _listed(lines: list[str], choices: tuple[str, ...]) -> list[list[Token]]:
    """The first lines, for as long as they hold choices and nothing else."""

    def is_bare(tokens: list[Token]) -> bool:
        others = {token.text for token in tokens if not token.is_choice}
        return others <= _BESIDE_CHOICES and any(token.is_choice for token in tokens)

    bare = (_SUMMING_UP.sub("", plain(unbulleted(line))) for line in lines)
    return list(takewhile(is_bare, (_tokens(line, choices) for line in bare)))


def _choices_in(lines: list[list[Token]]) -> tuple[str, ...] | None:
    return tuple(dict.fromkeys(t.text for line in lines for t in line if t.is_choice)) or None


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    return _WORD.findall(text.replace("as well as", "and"))


@lru_cache(maxsize=1 << 14)
def _key(*words: str) -> str:
    # Spaces between digits stay, or "1 2" would be twelve.
    return re.sub(r"(?<=\D)[-_' ](?!\d)|(?<=[^\W\d]) | (?=\D)", "", " ".join(words))


@lru_cache(maxsize=1024)
def _spellings(choices: tuple[str, ...]) -> tuple[dict[str, str], int]:
    """Each choice under every key that means it, and the most words that one can take."""
    spelt = [(other, choice) for choice in choices for other in _other_spellings(choice)]
    spelt += [(choice, choice) for choice in choices]
    longest = max(len(_words(text.replace("-", " "))) for text, _ in spelt)
    return {spelling_key(text): choice for text, choice in spelt}, longest + 1


@lru_cache(maxsize=1 << 14)
def _may_begin(word: str, choices: tuple[str, ...]) -> bool:
    start = _key(word)
    return any(key.startswith(start) for key in _spellings(choices)[0])


def _other_spellings(choice: str) -> Iterator[str]:
    key = spelling_key(choice)
    yield from _OTHER_SPELLINGS.get(key, ())
    if re.fullmatch("[0-9]", choice):
        yield NUMBER_WORDS[int(choice)]
    if plain(choice) != choice:
        yield plain(choice)
    if key and (compass := _COMPASS.fullmatch(key)):
        yield from ("".join(filter(None, compass.groups())), f"{key}ern")
    if halves := re.fullmatch(r"(\w+)-(left|right|east|west)", choice):
        yield from (f"{halves[1]} {of}and to the {halves[2]}" for of in ("", "of "))
    if halves := re.fullmatch(r"(\w+)-(left|right)", choice):
        depth = halves[1].replace("front", "in front")
        yield from (f"to the {halves[2]} {of}and {depth}" for of in ("", "of "))
    if turn := re.fullmatch(r"(\d+) degrees (left|right)", choice):
        for angle in f"{turn[1]}°", f"{turn[1]} degrees":
            yield from (f"{angle} {turn[2]}", f"{angle} to the {turn[2]}", f"{turn[2]} {angle}")


def _tokens(text: str, choices: tuple[str, ...]) -> list[Token]:
    """The text as choices and other words. The longest spelling wins."""
    spellings, longest = _spellings(choices)
    words, tokens, start = _words(text), [], 0
    if len(words) == 1 and words[0] not in spellings:
        words = [_BOOLEANS.get(words[0], words[0])]
    if (label := _BARE_LABEL.fullmatch(text)) and _key(*words) not in spellings:
        labelled = (spellings.get(spelling_key(f"{noun} {label[1]}")) for noun in _LABELLED)
        if choice := next(filter(None, labelled), None):
            return [Token(choice, True)]
    while start < len(words):
        reach = longest if _may_begin(words[start], choices) else 1
        for end in range(min(start + reach, len(words)), start, -1):
            choice = spellings.get(_key(*words[start:end]))
            if choice is not None and not _is_part_of_more(choice, words, start, end):
                tokens.append(Token(choice, True))
                break
        else:
            tokens.append(Token(words[start], False))
        start = end
    return tokens


def _is_part_of_more(choice: str, words: list[str], start: int, end: int) -> bool:
    """Of a longer sequence, or of a phrase, as in "Yes, there is no conflict" and "No idea"."""
    if THEN in choice:
        return "then" in (*words[end : end + 1], *words[max(1, start - 1) : start])
    if words[start:end] not in (["no"], ["a"], ["one"]) or end == len(words):
        return False
    if start == 0 and (words[0] != "no" or words[end] in _AFTER_NO):
        return False
    return words[end].isalpha() and words[end] not in SEPARATORS | ENDINGS
