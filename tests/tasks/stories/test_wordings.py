from pathlib import Path

import pytest

from roomspace.api import verify
from roomspace.tasks.stories import text, wordings
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.settings import VERSION, TextSettings
from roomspace.tasks.stories.wordings import WordingChange

FORMAT_1 = Path(__file__).parents[2] / "api/format_1"


@pytest.fixture
def later_version(monkeypatch):
    """It changes a sentence of the grammar, a calculus's phrase, and a calculus's convention."""
    changes = (
        WordingChange("Imagine a square-shaped", "Picture a square"),
        WordingChange(" roughly ", " broadly "),
        WordingChange("eight equal sectors", "eight equal wedges"),
    )
    monkeypatch.setitem(wordings.CHANGES, VERSION + 1, changes)
    monkeypatch.setattr(text, "VERSION", VERSION + 1)
    return VERSION + 1


def test_a_later_version_may_change_sentences(sampled_rooms, ask, later_version):
    room, settings = sampled_rooms[0], TextSettings(kinds="cone")
    rows = ask([room], kinds="cone")
    assert all(word in rows[0]["prompt"] for word in ("Picture a square", "broadly", "wedges"))
    assert list(text_faults("text", rows, room, settings, later_version)) == []
    assert len(dict(text_faults("text", rows, room, settings, VERSION))) == len(rows)
    assert verify(FORMAT_1).faults == []


def test_earlier_words_are_a_fault_in_a_later_version(sampled_rooms, ask, request):
    room, rows = sampled_rooms[0], ask(sampled_rooms[:1], kinds="cone")
    later = request.getfixturevalue("later_version")
    assert len(dict(text_faults("text", rows, room, TextSettings(kinds="cone"), later))) == 2
