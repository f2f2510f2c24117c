"""Ask a room its questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from roomspace.core.seeding import one_of
from roomspace.tasks.pictures.multiview.judging import Judgement, PromptSettings, judge
from roomspace.tasks.pictures.multiview.kind import MultiviewKind, Proposals
from roomspace.tasks.pictures.multiview.kinds import KINDS
from roomspace.tasks.pictures.multiview.options import MultiviewOptions
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Unfair
from roomspace.tasks.pictures.multiview.witness import witness_faults
from roomspace.tasks.question import Question
from roomspace.tasks.sample import Sample

_ENOUGH_ROWS, _MOST_ROUNDS = 8, 4
_TRIES = 16
_WITNESS_HOLDS = 0.9  # The share of witnesses that prove, when drawn, to change no pixel.

_Test = Callable[[Judgement], bool]


def ask_multiview(
    sample: Sample, rng: np.random.Generator, options: MultiviewOptions
) -> Iterator[Question]:
    number = options.level_of(sample.seed.index)
    level = options.settings_of(number)
    pool = FramePool(sample, level, options.columns_and_rows, rng)
    if len(pool.views) < 2:
        sample.skips["no two cameras could be linked by landmarks"] += 1
        return
    if pool.size < level.frames:
        sample.notes["rooms had fewer good cameras than there were to be frames"] += 1
    wording, asked = PromptSettings(level.camera_facts, options.point_units), set[object]()
    for turn, name in enumerate(level.multiview_kinds * _MOST_ROUNDS):
        is_extra = turn >= len(level.multiview_kinds)
        if is_extra and (len(asked) >= _ENOUGH_ROWS or options.multiview_kinds):
            break
        kind, least = KINDS[name], 2 if level.across else 1
        if kind.states_a_length and not is_extra:
            least = max(least, min(level.chain, level.frames))
        found = _judgements(kind, pool, wording, partial(_is_wanted, least=least, asked=asked))
        if not found and not is_extra:
            sample.skips["a room's pictures allow no fair question of some kind"] += 1
        for judgement in found:
            asked.add(_gist(judgement))
            question = judgement.question(number, f"{name}-{turn}" if _are_twins(found) else None)
            yield replace(question, marked=judgement.marked_pictures())


def _judgements(
    kind: MultiviewKind, pool: FramePool, wording: PromptSettings, is_wanted: _Test
) -> list[Judgement]:
    """A question with each sort of answer is found, and one of them is asked."""
    found = []
    for propose in kind.proposers:
        found.append(_first_fair(kind, propose(pool), wording, is_wanted))
        if not found[-1]:
            return []
    chosen = [twin for twin in one_of(found, pool.rng) if not twin.query.witness]
    return chosen + [t for twins in found for t in twins if t.query.witness and _is_kept(t, pool)]


def _are_twins(found: Sequence[Judgement]) -> bool:
    return len(found) > 1 and len({(j.context, j.solution.text) for j in found}) == 1


def _first_fair(
    kind: MultiviewKind, proposals: Proposals, wording: PromptSettings, is_wanted: _Test
) -> Sequence[Judgement]:
    for queries in islice(proposals, _TRIES):
        try:
            twins = [judge(kind, query, wording) for query in queries]
        except Unfair:
            continue
        if all(map(is_wanted, twins)):
            return twins
    return ()


def _is_wanted(judgement: Judgement, least: int, asked: set[object]) -> bool:
    return len(judgement.evidence) >= least and _gist(judgement) not in asked


def _is_kept(twin: Judgement, pool: FramePool) -> bool:
    """A "cannot tell" is kept just often enough to be right as often as any other choice."""
    wanted = pool.rng.random() * _WITNESS_HOLDS < 1 / (len(twin.solution.choices) - 1)
    if wanted and any(witness_faults(twin.query, pool.sample)):
        pool.sample.skips['a "cannot tell" could not be proved'] += 1
        return False
    return wanted


def _gist(judgement: Judgement) -> object:
    objects = frozenset(thing.id for thing in judgement.query.objects)
    return judgement.kind.name, objects, *judgement.solution.answer
