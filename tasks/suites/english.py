"""Read what a sentence about two agents says, by rules of English and not by templates.

An agent is either a figure, whose place is being told, or a landmark, which follows a
preposition or owns something. Each word of direction tells of the figure named last. A sentence
with a word outside the vocabulary is refused, since that word could be "not" or "twice".
"""

import re
from collections.abc import Iterator

from roomspace.core.compass import STILL, Step, opposite
from roomspace.core.errors import quoted
from roomspace.tasks.suites.links import Link
from roomspace.tasks.suites.prompts import Unsolvable, matched

AGENT = r"[A-Z]{1,2}\d{0,3}"
MAX_SENTENCE_CHARS = 1000

_DIRECTIONS: dict[str, Step] = {
    word: step
    for step, words in {
        (0, 1): "above over up upper top higher north front",
        (0, -1): "below under beneath underneath down lower bottom south",
        (1, 0): "right righthand east",
        (-1, 0): "left lefthand west",
        (1, 1): "northeast",
        (1, -1): "southeast",
        (-1, -1): "southwest",
        (-1, 1): "northwest",
    }.items()
    for word in words.split()
}
_PREPOSITIONS = re.compile("of|to|from|than|above|over|below|under|beneath|underneath")
_TITLES = re.compile("the|object|agent|labell?ed")
_CLOCK_WORDS = re.compile(r"clock|dial|\d:00")
_PLAIN_WORDS = re.compile(
    "a|an|the|and|as|at|in|of|on|to|from|than|with|if|it|its|you|one|both|each|other|too|there|"
    "is|are|has|being|holds|lies|sits|sitting|stands|waits|placed|positioned|located|presents|"
    "reaches|meet|seen|labell?ed|objects?|agents?|neighbours?|point|position|direction|side|by|"
    "corner|cent(er|re)|middle|off|line|plane|same|next|parallel|relative|small|gap|between|them|"
    "step|move|just|directly|slightly|about|approximately|angle|degrees?|45|clock|face|dial|'s|"
    "(horizontal|vertical|diagonal)(ly)?"
)
_TOKEN = re.compile(r"'s\b|\w+|[^\s.,-]")
# Idioms in which a word of direction, or a number, means something else.
_IDIOMS = re.compile(r"\bover(?= there\b)|\bo'(?=clock)|(?<=\d):00\b")
# Nearer the viewer, or further up the page? Only "the front left corner" is plain.
_BARE_FRONT = re.compile(r"\bfront\b(?![ -](?:left|right))")


def read_sentence(sentence: str) -> Link:
    """Raises `Unsolvable` where the sentence does not give one step between agents."""
    text = sentence.replace("’", "'")
    if len(text) > MAX_SENTENCE_CHARS or _BARE_FRONT.search(text.lower()):
        raise Unsolvable(f"cannot read {quoted(sentence)}")
    tokens = _TOKEN.findall(_IDIOMS.sub("", text))
    mentions = [token for token in tokens if re.fullmatch(AGENT, token)]
    agents = list(dict.fromkeys(mentions))
    if len(mentions) < 2 or len(agents) > 2:
        raise Unsolvable(f"{quoted(sentence)} does not name two agents")
    try:
        cues = list(_cues(tokens, agents, has_clock=bool(_CLOCK_WORDS.search(text))))
    except Unsolvable as fault:
        raise Unsolvable(f"{quoted(sentence)} {fault}") from None
    subject = cues[0][0] if cues else agents[0]
    steps = [step if figure == subject else opposite(step) for figure, step in cues]
    across, along = ({step[axis] for step in steps} - {0} for axis in (0, 1))
    step = sum(across), sum(along)
    if step == STILL or len(across) > 1 or len(along) > 1 or not _suits_slant(text, step):
        raise Unsolvable(f"{quoted(sentence)} gives no one direction")
    return Link(subject, step, agents[-1] if subject == agents[0] else agents[0])


def read_question(question: str) -> tuple[str, str]:
    """The agent asked about, and the one that it is compared with."""
    agent = rf"(?:(?:the )?(?:agent|object) )?({AGENT})"
    opening = "(?:Where is|What is the relation of)"
    found = matched(rf"{opening} {agent} (?:relative )?to {agent} ?\?", question)
    return found[1], found[2]


def _cues(tokens: list[str], agents: list[str], has_clock: bool) -> Iterator[tuple[str, Step]]:
    """Each direction, with the figure that it tells of."""
    figures = {i: t for i, t in enumerate(tokens) if t in agents and not _is_landmark(tokens, i)}
    if not figures:
        raise Unsolvable("places no agent")
    figure = figures[min(figures)]  # "Below B is A" tells of a figure that is yet to come.
    for index, token in enumerate(tokens):
        figure, word = figures.get(index, figure), token.lower()
        if word in _DIRECTIONS:
            yield figure, _DIRECTIONS[word]
        elif has_clock and re.fullmatch("[1-9]|1[0-2]", word):
            yield figure, _hour_step(int(word))
        elif token not in agents and not _PLAIN_WORDS.fullmatch(word):
            raise Unsolvable(f"has the unknown word {quoted(token)}")


def _is_landmark(tokens: list[str], index: int) -> bool:
    if tokens[index + 1 : index + 2] == ["'s"]:
        return True
    before = (token.lower() for token in reversed(tokens[:index]))
    return bool(_PREPOSITIONS.fullmatch(next((w for w in before if not _TITLES.fullmatch(w)), "")))


def _hour_step(hour: int) -> Step:
    return (0 < hour < 6) - (6 < hour < 12), (not 3 <= hour <= 9) - (3 < hour < 9)


def _suits_slant(text: str, step: Step) -> bool:
    x, y = step
    slants = {"horizontal": not y, "vertical": not x, "diagonal": x and y, "degree": x and y}
    return all(holds for word, holds in slants.items() if word in text.lower())
