import shlex

import pytest

from roomspace.api import build, load
from roomspace.output.card import rebuild_commands


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    return lambda folder, *name: datasets.load_dataset(
        str(folder), *name, cache_dir=str(tmp_path / "cache")
    )


def test_datasets_decodes_the_pictures(small_dataset, load_dataset):
    scene = load_dataset(small_dataset, "scenes")["test"][0]
    assert (scene["top_down"].size, scene["north_facing"].size) == ((512, 512), (1024, 512))
    assert load_dataset(small_dataset, "visual")["test"][0]["image"].mode == "RGB"
    assert "story" in load_dataset(small_dataset)["test"].column_names


def test_a_rebuild_is_never_served_from_the_cache(tmp_path, load_dataset):
    for seed in 0, 1:
        build(tmp_path / "d", size=2, seed=seed, kinds="o2", renderer="none", overwrite=True)
        assert load_dataset(tmp_path / "d")["test"][0]["id"].startswith(f"s{seed}/")


def test_the_commands_on_the_card_rebuild_the_dataset(tmp_path, roomspace):
    options = {"seed": 5, "kinds": "o2+d2,cone", "n": "4-5", "image_size": 64, "visual": False}
    build(tmp_path / "a", size=3, split="train", **options)
    build(tmp_path / "a", size=2, **options)
    manifest = load(tmp_path / "a").manifest
    for command in rebuild_commands(manifest):
        assert command in (tmp_path / "a/README.md").read_text()
        assert roomspace(*shlex.split(command)[1:-1], tmp_path / "b").returncode == 0
    assert load(tmp_path / "b").manifest.files == manifest.files


def test_users_text_stays_text(tmp_path, roomspace):
    file = tmp_path / "it's {{x}}.csv"
    file.write_text('question,answer,kind\n"``` <script>",<script>{{x}},<script>|=1+1\n')
    assert roomspace("import", "questions", file, "--out", tmp_path / "d").returncode == 0
    card = (tmp_path / "d/README.md").read_text()
    before, inside, after = card.split("````")
    assert "``` <script>" in inside
    assert "<script>" not in before + after
    assert "&#60;script&#62;&#123;&#123;x" in after
    assert shlex.quote(str(file)) in after
