import pytest

from roomspace.core.errors import BadInput
from roomspace.core.records import validated
from roomspace.tasks.stories.kinds import CLASSIC_KINDS
from roomspace.tasks.stories.settings import ConsistencySettings, TextSettings


def test_typed_values_are_normalised_and_survive_the_manifest():
    settings = TextSettings(
        kinds="Layout+O2, o2+layout", n="3-5", d="144,81", views="West, top-down"
    )
    assert (settings.kinds, settings.n, settings.d) == (("o2+layout",), (3, 4, 5), (81, 144))
    assert settings.views == ("top_down", "west_facing")
    assert TextSettings(**settings.model_dump(mode="json")) == settings


def test_the_plan_skips_and_counts_impossible_sizes():
    specs, skips = TextSettings(kinds="layout,o2,rcc8", n="4", m="2-6", d="81").plan()
    assert [spec.label for spec in specs] == [
        "layout/n4-m0-d81",
        *(f"o2/n4-m{m}-d81" for m in (3, 4, 5)),
        *(f"rcc8/n4-m{m}" for m in (3, 4, 5)),
    ]
    assert skips.total() == 4


def test_the_original_protocol_defaults_to_its_own_kinds():
    assert TextSettings(protocol="Original").kinds == CLASSIC_KINDS


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": "2"}, "3 to 20 objects, not 2"),
        ({"n": "21"}, "3 to 20 objects, not 21"),
        ({"m": "15"}, "would ask nothing"),
        ({"kinds": "o2", "m": "3"}, "would ask nothing"),
        ({"d": "100"}, "one of 36, 81"),
        ({"kinds": "cone", "views": "east"}, "chosen views"),
        ({"views": "up"}, "unknown view"),
        ({"n": "3-20", "m": "1-200"}, "limit of 1,000"),
        ({"protocol": "original", "kinds": "cone"}, "does not have the kind cone"),
        ({"protocol": "original", "wording": "varied"}, "does not have varied"),
        ({"kind": "o2"}, "did you mean 'kinds'"),
    ],
)
def test_impossible_settings_get_one_line(options, cause):
    with pytest.raises(BadInput, match=cause):
        validated(TextSettings, options)


def test_consistency_needs_pairs():
    with pytest.raises(BadInput, match="relates pairs"):
        validated(ConsistencySettings, {"kinds": "layout"})
