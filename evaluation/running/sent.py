"""Which settings a request really held. Providers drop some, change some and fill some in."""

import math
from collections.abc import Iterator

from roomspace.core.records import Row

_SPELLINGS = {
    "temperature": ("temperature",),
    "top_p": ("topp",),
    "max_tokens": ("maxtokens", "maxcompletiontokens", "maxoutputtokens", "maxnewtokens"),
    "seed": ("seed", "randomseed"),
    "reasoning_effort": ("reasoningeffort", "effort", "thinkinglevel"),
    "thinking_budget": ("budgettokens", "thinkingbudget", "reasoningmaxtokens"),
}
"""Each setting's names in the providers' requests, in lower case and without underscores."""
_SETTING_OF = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}
MODEL_SETTINGS = tuple(_SPELLINGS)


def as_sent(settings: Row, request: Row) -> Row:
    """The settings, with the request's value for each one that is meant for the model."""
    found = dict(_settings_in(request))
    sent = dict(settings)
    for name in MODEL_SETTINGS:
        ours, theirs = settings[name], found.get(name)
        # Each repeat has a seed of its own, which follows from the one that is recorded.
        is_kept = theirs is not None and (name == "seed" or _is_same(ours, theirs))
        sent[name] = ours if is_kept else theirs
    return sent


def _settings_in(request: Row, parent: str = "") -> Iterator[tuple[str, object]]:
    """Lists are passed over, since they hold the messages."""
    for key, value in request.items():
        spelling = key.lower().replace("_", "")
        name = _SETTING_OF.get(parent + spelling) or _SETTING_OF.get(spelling)
        if isinstance(value, dict):
            yield from _settings_in(value, spelling)
        elif name and isinstance(value, str | int | float):
            yield name, value.lower() if isinstance(value, str) else value


def _is_same(ours: object, theirs: object) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=1e-6)  # Some send single precision.
    return ours == theirs
