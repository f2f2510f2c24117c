from concurrent.futures import ThreadPoolExecutor

from roomspace.api import load
from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.rooms import room_rows


def test_a_room_made_alone_is_the_room_of_a_build(small_dataset):
    tables, _ = room_rows(BuildConfig.of({}), 4)
    for table in "scenes", "text", "visual":
        assert tables[table] == [r for r in load(small_dataset).rows(table) if r["scene_id"] == 4]


def test_stories_alone_draw_nothing(monkeypatch):
    monkeypatch.setattr("roomspace.render.renderers.stage", None)
    tables, _ = room_rows(BuildConfig.of({"tasks": "text", "kinds": "o2"}), 0, questions_only=True)
    assert list(tables) == ["text"] and tables["text"]


def test_threads_share_no_buffer():
    def rows(index):
        return room_rows(BuildConfig.of({"image_size": 128}), index)[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rows, range(8))) == list(map(rows, range(8)))
