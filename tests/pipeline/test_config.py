from contextlib import suppress

import pytest

from roomspace.core.errors import BadInput
from roomspace.pipeline.request import resolve

TOML = 'out = "d"\nsize = "2k"\nseed = 3\nkinds = ["o2", "tpcc"]\nn = "3-5"\nimage-size = 256\n'


def test_flags_win_over_the_file(tmp_path):
    (file := tmp_path / "c.toml").write_text(TOML)
    config = resolve({"seed": 0, "n": None}, file).config
    assert (config.size, config.seed, config.parts[0].options["text"].n, config.image_size) == (
        2000,
        0,
        (3, 4, 5),
        256,
    )


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (clean := tmp_path / "a.toml").write_text(TOML)
    untidy = TOML.replace("\n", "\r\n\r\n").replace("image-size", "Image_Size")
    (saved := tmp_path / "b.toml").write_bytes(untidy.encode("utf-8-sig"))
    assert resolve({}, saved) == resolve({}, clean)


def test_a_mistyped_key_gets_a_suggestion(tmp_path):
    (file := tmp_path / "c.toml").write_text(TOML + 'protocl = "paired"')
    with pytest.raises(BadInput, match=r"c\.toml: .*'protocl'; did you mean 'protocol'"):
        resolve({}, file)


@pytest.mark.parametrize("bad", [{"n": 99}, {"seed": -1}, {"tasks": "txet"}, {"workers": 0}])
def test_the_file_is_named_only_for_its_own_faults(tmp_path, bad):
    (file := tmp_path / "c.toml").write_text(TOML)
    with pytest.raises(BadInput) as of_flag:
        resolve(bad, file)
    assert "c.toml" not in str(of_flag.value)
    file.write_text("".join(f"{name} = {value!r}" for name, value in bad.items()))
    with pytest.raises(BadInput) as of_file:
        resolve({"out": "d", "size": 1}, file)
    assert str(of_file.value) == f"{file}: {of_flag.value}"


def test_a_mangled_file_gives_settings_or_one_line(tmp_path, mangled):
    read = 0
    for data in mangled(TOML.encode(), 300):
        (file := tmp_path / "c.toml").write_bytes(data)
        with suppress(BadInput):
            read += resolve({}, file).config.size > 0
    assert 0 < read < 300


def test_stored_rooms_cannot_be_drawn_again(small_dataset):
    with pytest.raises(BadInput, match="--image-size cannot change"):
        resolve({"out": "d", "from": small_dataset, "image_size": 256})


def test_the_split_asked_again_is_one_that_is_stored(dataset_copy):
    path = dataset_copy / "manifest.json"
    path.write_text(path.read_text().replace('"split": "test"', '"split": "other"'))
    assert resolve({"out": "d", "from": dataset_copy}).config.split == "test"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"rooms": "2-6"}, "the task text speaks of one room"),
        ({"source": "houses", "whole_houses": True, "tasks": "visual"}, "visual speaks of one"),
        ({"rooms": 13}, "13 is outside the limits of 1 to 12"),
    ],
)
def test_houses_are_refused_where_they_cannot_be_asked_about(flags, cause):
    with pytest.raises(BadInput, match=cause):
        resolve({"out": "d", "size": 1} | flags)
