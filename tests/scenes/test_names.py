from roomspace.scenes.catalogue import categories
from roomspace.scenes.names import noun, unique_names


def test_twins_are_numbered_and_others_are_not():
    names = unique_names(["Chair", "DiningTable", "Chair", "TVStand"])
    assert names == ["first chair", "dining table", "second chair", "TV stand"]


def test_large_numbers_take_the_right_endings():
    names = unique_names(["Egg"] * 112)
    assert [names[n - 1].split()[0] for n in (12, 13, 21, 22, 23, 24, 111, 112)] == [
        "twelfth", "13th", "21st", "22nd", "23rd", "24th", "111th", "112th",
    ]  # fmt: skip


def test_no_two_categories_share_a_noun():
    assert len(set(map(noun, categories()))) == len(categories()) == 109
