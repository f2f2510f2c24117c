"""What goes wrong between a run and its provider, or its disk."""

import errno
import json
import signal
import sys
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from roomspace.api import score
from roomspace.evaluation.appending import appending
from roomspace.evaluation.running import models, notices
from roomspace.evaluation.running.sent import MODEL_SETTINGS, as_sent

OUT = Path("toy-replies.jsonl")


@pytest.fixture
def evaluate(roomspace, toy, server, monkeypatch):
    async def at_once(seconds):
        pass

    monkeypatch.setattr("inspect_ai.model._retry._sleep", at_once)
    monkeypatch.setattr("inspect_ai._util.logger._warned", [])

    def run(*flags, model="openai-api/local/m"):
        return roomspace("eval", toy.location, "--model", model, "--base-url", server.url, *flags)

    return run


def lines(path=OUT):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def disk_for_three_lines(monkeypatch):
    """The fourth line is cut short, as on a real disk."""
    opening = Path.open

    class Filling:
        def __init__(self, file):
            self.file, self.tell = file, file.tell

        def __enter__(self):
            return self

        def __exit__(self, *error):
            self.file.close()

        def write(self, line):
            self.file.write(line[:20])
            raise OSError(errno.ENOSPC, "No space left on device")

    def limited(path, mode="r", *arguments, **keywords):
        file = opening(path, mode, *arguments, **keywords)
        return Filling(file) if (path, mode) == (OUT, "ab") and len(lines()) == 3 else file

    monkeypatch.setattr(Path, "open", limited)


@pytest.mark.usefixtures("disk_for_three_lines")
@pytest.mark.parametrize("has_other_disk", [True, False])
def test_a_full_disk_stops_the_run_with_a_true_count(
    evaluate, server, refused, monkeypatch, tmp_path, has_other_disk
):
    (other := tmp_path / "other").mkdir()
    making = tempfile.mkstemp

    def elsewhere(suffix=None, prefix=None, *arguments, **keywords):
        if prefix != f"{OUT.stem}-":
            return making(suffix, prefix, *arguments, **keywords)
        return making(suffix, prefix, other if has_other_disk else other / "absent")

    monkeypatch.setattr(tempfile, "mkstemp", elsewhere)
    done = evaluate("--connections", 2)
    later = len(server.requests) - 3
    assert later in (1, 2)
    refused(done, "No space left", "3 replies are kept", f"{later} that came later")
    assert len(lines()) == 3
    assert [len(lines(path)) for path in other.iterdir()] == [later] * has_other_disk
    assert ("are lost" in done.stderr) != has_other_disk


def test_a_second_run_on_one_file_is_refused(evaluate, server, refused):
    with appending(OUT) as file:
        file.add({"id": "0/yn", "reply": "Yes"})
        refused(evaluate("--overwrite"), "another run is writing")
    assert (server.requests, len(lines())) == ([], 1)


def test_replies_under_way_are_kept_when_a_run_gives_up(evaluate, server):
    def slow_then_broken(request):
        if request is not server.requests[0]:
            return server.error("no such model", status=404)
        server.closing.wait(1.5)
        return "Yes"

    server.answer = slow_then_broken
    assert "1 replies are kept" in evaluate("--connections", 4).stderr
    assert len(server.requests) <= 14


@pytest.mark.parametrize("hangs", [1, 99])
def test_a_hung_request_is_told_of_and_sent_once_more(evaluate, server, monkeypatch, hangs):
    monkeypatch.setattr(notices, "QUIET_SECONDS", 0.4)
    server.answer = lambda _: (len(server.requests) <= hangs and server.closing.wait()) or "Yes"
    done = evaluate("--limit", 1, "--timeout", 1)
    assert "no reply within --timeout, and is sent again" in done.stderr
    assert "still waiting" in done.stderr
    assert 1 <= len(server.requests) <= 2
    assert (done.returncode, len(lines())) == ((0, 1) if hangs == 1 else (2, 0))


def test_a_server_is_not_waited_for_without_end():
    assert models.patience("openai/m", None).attempt_timeout == 600
    assert models.patience("hf/m", None).attempt_timeout is None


def test_a_providers_errors_are_flagged_counted_apart_and_asked_again(evaluate, server, toy):
    answers = iter([
        server.error("Too many tokens. Answer: No", "context_length_exceeded"),
        server.error("This model's maximum context length is 4096 tokens.", 400),
        server.error("The body is too big.", status=413),
        server.error("Flagged.", "content_filter"),
        server.completion("Answer: Yes", "content_filter"),
        server.completion("It is cut o", "length"),
    ])  # fmt: skip
    server.answer = lambda request: next(answers, "Answer: Yes")
    done = evaluate("--limit", 7, "--connections", 1)
    assert done.returncode == 0
    assert "Failed requests" in done.stdout
    assert "5 failed" in done.stderr
    assert [line["reply"] for line in lines() if "error" in line] == [""] * 5
    scores = score(toy, OUT)
    (model,) = scores.models
    assert (scores.n, scores.unscored["failed"], model.measures["truncated"]) == (2, 5, 0.5)
    assert model.failed == {"context limit": 3, "content filter": 2}
    assert "5 new replies and 2 earlier" in evaluate("--limit", 7).stderr
    scores = score(toy, OUT)
    assert (scores.n, scores.unscored["failed"], scores.unscored["repeated"]) == (7, 0, 0)


def test_settings_that_are_dropped_are_not_recorded_as_sent(evaluate, server, toy):
    flags = "--limit", 7, "--top-p", 0.5, "--max-tokens", 99, "--temperature"
    done = evaluate(*flags, 0, model="openai/gpt-5")
    assert not {"temperature", "top_p", "seed"} & set(server.requests[-1])
    assert "do not support the 'temperature' parameter" in done.stderr
    assert "temperature 0.0 was not sent" in done.stderr
    for line in lines():
        assert [line["settings"][name] for name in MODEL_SETTINGS[:4]] == [None, None, 99, None]
        assert line["requested"] == {"temperature": 0, "top_p": 0.5, "seed": 0}
    assert "0 new replies" in evaluate(*flags, 0, model="openai/gpt-5").stderr
    evaluate(*flags, 1, model="openai/gpt-5")
    assert score(toy, OUT).models[1].model == "openai/gpt-5 (temperature 1.0 not sent)"


def test_settings_that_are_sent_raise_no_notice(evaluate, server):
    done = evaluate("--limit", 1, "--temperature", 0.3, "--seed", 5, "--repeats", 2)
    assert [(r["temperature"], r["seed"]) for r in server.requests] == [(0.3, 5), (0.3, 6)]
    assert [(line["settings"]["seed"], line.get("requested")) for line in lines()] == [
        (5, None)
    ] * 2
    assert "sent" not in done.stderr


@pytest.mark.parametrize(
    ("request_body", "sent"),
    [
        ({"generation_config": {"temperature": 0.30000001, "topP": None}}, {"temperature": 0.3}),
        ({"inferenceConfig": {"maxTokens": 2048}}, {"max_tokens": 2048}),
        ({"extra_body": {"reasoning": {"max_tokens": 9}}}, {"thinking_budget": 9}),
        ({"thinkingConfig": {"thinkingLevel": "LOW"}}, {"reasoning_effort": "low"}),
        ({"random_seed": 4, "messages": [{"temperature": 1}]}, {"seed": 3}),
    ],
)
def test_each_providers_spelling_is_found(request_body, sent):
    unset = dict.fromkeys(MODEL_SETTINGS)
    assert as_sent(unset | {"temperature": 0.3, "seed": 3}, request_body) == unset | sent


def test_a_model_in_this_process_is_seeded_and_greedy_at_zero(evaluate, monkeypatch):
    opened, seeds = [], []

    def cut_off(*_):
        output = ModelOutput.from_content("m", "It is", stop_reason="unknown")
        return output.model_copy(update={"usage": ModelUsage(output_tokens=2)})

    def stand_in(name, base_url, **arguments):
        opened.append(arguments)
        return get_model("mockllm/model", custom_outputs=cut_off)

    monkeypatch.setattr(models, "get_model", stand_in)
    monkeypatch.setitem(sys.modules, "transformers", SimpleNamespace(set_seed=seeds.append))
    flags = "--limit", 1, "--temperature", 0, "--seed", 3, "--repeats", 2, "--max-tokens", 2
    assert evaluate(*flags, model="hf/a/b").returncode == 0
    assert (opened, seeds) == ([{"do_sample": False}], [3, 4])
    assert lines()[0]["measures"]["truncated"] == 1


def test_a_file_from_the_first_release_resumes(evaluate, server, toy):
    settings = {
        "prompt": "bare", "shots": 0, "modality": None, "breadth": None, "depth": None,
        "play": None, "max_steps": None, "temperature": 0.5, "top_p": None, "max_tokens": None,
        "seed": 0,
    }  # fmt: skip
    line = {"id": "0/yn", "reply": "Yes", "model": "openai/gpt-5", "settings": settings}
    OUT.write_text(f"{json.dumps(line)}\n")
    done = evaluate("--kinds", "o2", "--temperature", 0.5, model="openai/gpt-5")
    assert "11 new replies and 1 earlier" in done.stderr
    assert [(model.model, model.n) for model in score(toy, OUT).models] == [("openai/gpt-5", 12)]


def test_effort_goes_out_and_tokens_and_reasoning_come_back(evaluate, server):
    server.answer = lambda _: server.completion("Answer: Yes", reasoning_content="Answer: No?")
    done = evaluate("--ids", "0/yn", "--reasoning-effort", "high", "--thinking-budget", 2000)
    (line,) = lines()
    assert server.requests[0]["reasoning_effort"] == line["settings"]["reasoning_effort"] == "high"
    assert (line["reply"], line["reasoning"]) == ("Answer: Yes", "Answer: No?")
    assert line["tokens"] == {"input": 11, "output": 7, "reasoning": 4}
    assert "11 input, 7 output, 4 reasoning" in done.stderr
    assert "thinking_budget 2000 was not sent" in done.stderr


def test_two_quick_interrupts_end_a_run_that_is_waiting(evaluate, server):
    def hang_and_interrupt(request):
        if len(server.requests) == 3:
            for _ in range(2):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)
            server.closing.wait()
        return "Yes"

    server.answer = hang_and_interrupt
    done = evaluate("--connections", 1)
    assert (done.returncode, done.stderr, len(server.requests), len(lines())) == (130, "", 3, 2)
