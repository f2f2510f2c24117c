from itertools import islice

import pytest

from roomspace.core.seeding import Seed
from roomspace.evaluation.report.examples import examples_of
from roomspace.evaluation.score import assess_files, score
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite


@pytest.mark.parametrize("name", tasks_of(Suite))
def test_every_suite_is_scored_by_its_own_marking(name, dataset_of, replies_file):
    suite = tasks_of(Suite)[name]
    items = islice(suite.generate(suite.options(), Seed()), 3)
    rows = [row | {"id": str(number)} for number, row in enumerate(items)]
    dataset = dataset_of({name: rows}, "suite")
    said = [f"Answer: {', '.join(row['answer'])}" for row in (rows[0], rows[0])] + ["I cannot\nsay"]
    lines = [{"id": row["id"], "reply": reply} for row, reply in zip(rows, said, strict=True)]
    assessment = assess_files(dataset, replies_file(lines), (), None)
    marks = [one.mark for one in assessment.matching.marked]
    assert marks == [suite.mark(row, reply) for row, reply in zip(rows, said, strict=True)]
    assert (marks[0].credit, marks[2].answer) == (1, None)
    examples = examples_of(dataset, assessment.matching.marked)
    drawn = [f for example in examples for f in example.figures if f.caption == "The reply, drawn"]
    assert len(drawn) == (3 if suite.draw else 0)


def rcc8_row(question_type):
    rows = tasks_of(Suite)["rcc8"].generate(tasks_of(Suite)["rcc8"].options(), Seed())
    row = next(r for r in rows if r["question_type"] == question_type and len(r["possible"]) == 3)
    return row | {"id": "a"}


def test_partial_credit_is_apart_from_accuracy(dataset_of, replies_file):
    row = rcc8_row("fr")
    lines = [{"id": "a", "reply": f"Answer: {', '.join(row['choices'])}"}]
    (model,) = score(dataset_of({"rcc8": [row]}, "suite"), replies_file(lines)).models
    assert (model.accuracy, model.measures["weighted accuracy"]) == (0, 0.5)
    assert model.measures["credit"] == model.measures["jaccard"] == len(row["answer"]) / 8
    assert model.overall.blind is None  # Its baselines count only whole answers.


def test_chance_counts_every_choice_that_would_be_accepted(dataset_of, replies_file):
    dataset = dataset_of({"rcc8": [rcc8_row("any-possible")]}, "suite")
    (model,) = score(dataset, replies_file([{"id": "a", "reply": ""}])).models
    assert model.baselines == {"chance": 3 / 8}
