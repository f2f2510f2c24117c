import json
import signal
from itertools import count
from pathlib import Path

import pytest

from roomspace.evaluation.reading.replies import read_replies

OUT = Path("toy-replies.jsonl")


@pytest.fixture
def evaluate(roomspace, toy):
    return lambda *flags: roomspace("eval", toy.location, "--model", "mockllm/model", *flags)


def say_yes(messages, config):
    return "Answer: Yes"


def test_settings_reach_the_model_and_the_file(evaluate, scripted, roomspace, toy):
    sent = scripted(say_yes)
    settings = {"temperature": 0.5, "top_p": 0.9, "max_tokens": 7, "seed": 3}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    assert evaluate("--kinds", "cardinal", *flags).returncode == 0
    assert sorted(m[0].text for m, _ in sent) == sorted(f"Could it? {n}/yn" for n in range(12))
    assert sent[0][1].model_dump(include=set(settings)) == settings
    assert settings.items() <= next(read_replies(OUT)).settings.items()
    (model,) = json.loads(roomspace("score", toy.location, OUT, "--json", "--no-report").stdout)[
        "models"
    ]
    assert (model["model"], model["n"], model["accuracy"]) == ("mockllm/model", 12, 0.5)


def test_an_interrupted_run_resumes(evaluate, scripted):
    calls = count()

    def fail_after_two(messages, config):
        if next(calls) >= 2:
            raise ValueError("the server is down")
        return "Yes"

    scripted(fail_after_two)
    failed = evaluate("--limit", 3)
    assert failed.returncode == 2
    assert "the server is down; 2 replies are kept" in failed.stderr
    OUT.write_text(OUT.read_text() + '{"id": "0/y')
    sent = scripted(say_yes)
    assert "2 new replies and 2 earlier" in evaluate("--limit", 4).stderr
    assert len(sent) == 2
    assert "0 new replies" in evaluate("--limit", 4).stderr
    assert "1 new replies and 0 earlier" in evaluate("--limit", 1, "--prompt", "cot").stderr
    assert len(list(read_replies(OUT))) == 5


def test_a_terminated_run_stops_and_keeps_its_replies(evaluate, scripted):
    def terminate_at_the_third(messages, config):
        if len(sent) == 3:
            signal.raise_signal(signal.SIGTERM)
        return "Yes"

    sent = scripted(terminate_at_the_third)
    assert evaluate("--connections", 1).returncode == 130
    assert 2 <= len(list(read_replies(OUT))) <= len(sent) < 6


def test_replies_to_another_dataset_are_not_resumed(evaluate, scripted, replies_file):
    scripted(say_yes)
    replies_file([{"id": f"{n}/yn", "reply": "", "digest": "other"} for n in range(12)], OUT.name)
    assert "another dataset's" in evaluate("--kinds", "o2").stderr
    assert evaluate("--limit", 1, "--overwrite").returncode == 0
    assert len(list(read_replies(OUT))) == 1


@pytest.mark.parametrize(("wavers", "repeats"), [(False, 3), (True, 4)])
def test_auto_repeats_until_steady_or_capped(evaluate, scripted, wavers, repeats):
    sent = scripted(lambda messages, config: ["Yes", "No"][wavers and config.seed % 2])
    done = evaluate("--kinds", "o2", "--limit", 1, "--repeats", "auto", "--max-repeats", 4)
    assert [config.seed for _, config in sent] == list(range(repeats))
    assert ("--max-repeats was reached" in done.stderr) == wavers


def test_inspects_own_mock_needs_no_network(evaluate, tmp_path):
    assert evaluate("--limit", 1, "--out", tmp_path / "a.jsonl").returncode == 0


def test_plain_inspect_finds_the_task(toy, scripted):
    import inspect_ai

    scripted(say_yes)
    (log,) = inspect_ai.eval(
        "roomspace/spatial",
        task_args={"dataset": toy.location, "limit": 24},
        model="mockllm/model",
        display="none",
        ctl_server=False,
    )
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert means == {"accuracy": 0.25, "credit": 0.25, "unparsed": 0.5}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--prompt", "guide"], "did you mean 'guided'"),
        (["--kinds", "tpcc"], "unknown kind 'tpcc'"),
        (["--table", "scenes"], "unknown table"),
        (["--split", "dev"], "unknown split"),
        (["--limit", "0"], "limit should be greater"),
        (["--repeats", "many"], "repeats should be"),
        (["--shots", "12"], "only 11 other rooms"),
        (["--depth", "3"], "--depth does not go with --prompt bare"),
        (["--prompt", "tot"], "works on the table stepgame"),
        (["--judge", "mockllm/model"], "import questions"),
        (["--model", "nobody/x"], "cannot be used"),
        (["-M", "device"], "KEY=VALUE"),
    ],
)
def test_bad_options_are_refused_before_any_request(evaluate, scripted, flags, cause):
    sent = scripted(say_yes)
    done = evaluate(*flags)
    assert (done.returncode, sent, OUT.exists()) == (2, [], False)
    assert cause in done.stderr


def test_plain_inspect_takes_a_condition_that_it_has_split_at_commas(toy):
    from roomspace.evaluation.tasks import spatial

    task = spatial(toy.location, table="text", where=["scene_id=1", 2], kinds="o2")
    assert sorted(sample.id for sample in task.dataset) == ["1/yn", "2/yn"]
