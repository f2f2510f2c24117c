"""Mark a set of relations by Jaccard index, and a preferred one by whether it is possible."""

import re

from roomspace.calculi.rcc8 import RCC8
from roomspace.core.records import Row
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import UNPARSED, Mark, jaccard
from roomspace.tasks.suites.rcc8.wording import CODES, PREFERRED, regions_of

_ALL = re.compile(r"all(?: of them|(?: eight| 8)?(?: relations)?)(?: are possible)?", re.IGNORECASE)
_APPLIED = re.compile(r"\b([A-Za-z]{2,5}) ?\( ?([u-z]) ?, ?([u-z]) ?\)")
_INVERSE = re.compile(r"(?i)(?<=TPP)(?:⁻¹|\^?\{?[-−]1\}?|[_^]\{?i\b\}?)")
_GLOSS = re.compile(r"(?i)(?<=[a-z]) ?\((?!or |and )[a-z][a-z -]+\)")


def mark(row: Row, reply: str) -> Mark:
    codes = dict(zip(row["choices"], row["real_names"], strict=True))
    if _ALL.fullmatch(final_answer(reply) or ""):
        said: tuple[str, ...] | None = tuple(codes)
    else:
        reply = _GLOSS.sub("", _INVERSE.sub("i", reply))
        said = read_choices(_without_regions(reply, codes, row["hops"]), row["choices"])
    if said is None:
        return UNPARSED
    if row["kind"] == PREFERRED:
        return Mark(said, float(len(said) == 1 and codes.get(said[0]) in row["possible"]))
    return Mark(said, jaccard(said, row["answer"]))


def _without_regions(reply: str, codes: dict[str, str], hops: int) -> str:
    """`TPP(x, z)` becomes `TPP`, and `TPP(z, x)` its converse."""
    first, *_, last = regions_of(hops)
    names = {code: name for name, code in codes.items()}
    pairs = zip(CODES, RCC8.algebra.converse, strict=True)
    converses = {names[code].lower(): names[CODES[converse]] for code, converse in pairs}

    def bare(found: re.Match[str]) -> str:
        name, is_reversed = found[1], found.group(2, 3) == (last, first)
        return converses.get(name.lower(), name) if is_reversed else name

    return _APPLIED.sub(bare, reply)
