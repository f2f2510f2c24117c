"""From a file of one's own questions with pictures, to a score."""

import base64

import datasets
import pytest
from PIL import Image

from roomspace.api import load, score, verify
from roomspace.core.errors import BadInput
from roomspace.evaluation.harnesses import write_task_files
from roomspace.pipeline import question_sets
from roomspace.pipeline.question_sets import import_file

QUESTIONS = """\
id,question,choices,answer,images,author
1,Which is red?,first|second,second,blue.png|red.png,Ann
2,Which is red?,first|second,first,red.png|blue.png,Ann
3,Which comes before?,first|second,first,,
"""


@pytest.fixture
def quiz(tmp_path):
    for colour in "red", "blue":
        Image.new("RGB", (4, 4), colour).save(tmp_path / f"{colour}.png")
    (tmp_path / "quiz.csv").write_text(QUESTIONS)
    return lambda: import_file("questions", tmp_path / "quiz.csv", tmp_path / "out")


def test_the_pictures_are_stored_in_order_and_the_hub_decodes_them(quiz, tmp_path, monkeypatch):
    monkeypatch.setattr(question_sets, "SHARD_PICTURE_BYTES", 1)
    assert quiz().notes == {"unread cell of 'author'": 2}
    assert len(list(tmp_path.glob("out/data/questions/*"))) == 3
    assert verify(tmp_path / "out", workers=1).ok
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    rows = datasets.load_dataset(str(tmp_path / "out"), split="test", cache_dir=str(tmp_path / "c"))
    reds = [[image.getpixel((0, 0))[0] for image in row["images"]] for row in rows]
    assert reds == [[0, 255], [255, 0], []]


def test_a_model_that_looks_at_them_is_right(quiz, tmp_path, scripted, roomspace):
    red = base64.b64encode((tmp_path / "red.png").read_bytes()).decode()

    def look(messages, config):
        shown = [getattr(part, "image", "") for part in messages[-1].content]
        shown = list(filter(None, shown))
        return "Answer: second" if shown and shown[1].endswith(red) else "Answer: first"

    quiz(), scripted(look)
    assert roomspace("eval", "out", "--model", "mockllm/model").returncode == 0
    assert score(tmp_path / "out", tmp_path / "out-replies.jsonl").accuracy == 1


def test_another_picture_makes_another_question(quiz, tmp_path):
    quiz(), quiz()
    Image.new("RGB", (4, 4), "green").save(tmp_path / "red.png")
    with pytest.raises(BadInput, match="has other questions"):
        quiz()


@pytest.mark.parametrize("has_pictures", [True, False])
def test_a_harness_asks_for_pictures_only_where_there_are_some(quiz, tmp_path, has_pictures):
    if not has_pictures:
        (tmp_path / "quiz.csv").write_text("question,answer\nWhy?,So\n")
    quiz()
    (name,) = write_task_files(load(tmp_path / "out"), tmp_path / "tasks", "lm-eval")
    assert ("doc_to_image" in (tmp_path / f"tasks/{name}.yaml").read_text()) == has_pictures
