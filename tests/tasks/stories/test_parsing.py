from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.kinds import DEFAULT_KINDS, find_kind
from roomspace.tasks.stories.parsing import Unreadable, parser_for
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.vocabulary import vocabulary_for
from roomspace.tasks.stories.wordings import Wording
from roomspace.tasks.stories.writing import StoryContext


@pytest.mark.parametrize(
    "name", [*DEFAULT_KINDS[-4:], "o2+d5", "d3", "o2+cone", "tpcc+one_cross+o2"]
)
def test_every_relation_has_several_phrasings_and_each_reads_back(name):
    kind = find_kind(name)
    for view in kind.views:
        words = vocabulary_for(kind, view, Wording(is_varied=True))
        phrasings = [form for forms in words.phrases.values() for form in forms]
        assert len(set(phrasings)) == len(phrasings)
        assert min(map(len, words.phrases.values())) >= 3
        parser = parser_for(words, ())
        for template, (code, forms) in product(words.could, words.asking.items()):
            for phrase in forms:
                question = template.format(a="desk lamp", b="desk", phrase=phrase)
                assert parser.question(question) == ("desk lamp", code, "desk")


@pytest.mark.parametrize("wording", ["default", "varied"])
def test_awkward_names_read_back(study, ask, wording):
    names = "<b>{a}, St. {0}.", "box behind the desk", "lamp placed in the north", "bed is"
    objects = tuple(replace(t, name=name) for t, name in zip(study.objects, names, strict=True))
    scene = replace(study, objects=objects)
    options = {"protocol": "paired", "n": 4, "wording": wording}
    rows = ask([scene], **options)
    assert len(rows) == 40
    assert list(text_faults("text", rows, scene, TextSettings(**options))) == []


@given(st.data())
def test_a_damaged_story_never_reads_as_the_same(study, ask, data):
    row = ask([study], protocol="paired", kinds="o2+d3+tpp", n=4, views="north")[0]
    words = vocabulary_for(find_kind(row["kind"]), row["view"], Wording())
    parser, context, story = parser_for(words, ()), StoryContext(study), row["story"]
    start = data.draw(st.integers(0, len(story) - 1))
    end = data.draw(st.integers(start, len(story)))
    damaged = story[:start] + data.draw(st.text("xT.,\n", min_size=1, max_size=3)) + story[end:]
    try:
        assert damaged == story or parser.story(damaged, context) != parser.story(story, context)
    except Unreadable as error:
        assert "cannot be read" in str(error)
