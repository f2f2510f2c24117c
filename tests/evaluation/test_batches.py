import base64
import json
import re
from dataclasses import replace

import pytest
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter

from roomspace.api import score
from roomspace.evaluation.batches import SERVICES

PICTURE = b"\x89PNG and so on"


@pytest.fixture
def export(roomspace, tmp_path):
    def run(dataset, service, *flags, out="batch"):
        arguments = "--format", f"{service}-batch", "--out", tmp_path / out, *flags
        done = roomspace("export", dataset.location, *arguments)
        files = sorted((tmp_path / out).glob("*.jsonl"))
        return done, [[json.loads(line) for line in f.read_text().splitlines()] for f in files]

    return run


@pytest.fixture
def pictured(dataset_of):
    row = {"id": "s0/test/0/o2+d2/" + "é" * 80, "prompt": "Which?", "answer": ["bed"]}
    return dataset_of({"visual": [row | {"image": {"bytes": PICTURE}}]})


def test_a_request_is_as_openais_client_describes_it(export, pictured):
    flags = "--model", "openai/gpt-5", "--max-tokens", 99, "--reasoning-effort", "Low"
    _, [[line]] = export(pictured, "openai", *flags)
    assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", line["custom_id"])
    assert (line["method"], line["url"]) == ("POST", "/v1/chat/completions")
    adapter = TypeAdapter(CompletionCreateParamsNonStreaming)
    body = adapter.validate_python(line["body"])
    (message,) = body.pop("messages")
    assert body == {"model": "gpt-5", "max_completion_tokens": 99, "reasoning_effort": "low"}
    picture, text = message["content"]
    assert picture["image_url"]["url"].startswith("data:image/png;base64,")
    assert text["text"] == "Which?"


def test_anthropics_request(export, pictured):
    _, [[line]] = export(pictured, "anthropic", "--model", "m", "--thinking-budget", 2000)
    source = {"type": "base64", "media_type": "image/png"}
    picture = {"type": "image", "source": source | {"data": base64.b64encode(PICTURE).decode()}}
    assert line["params"] == {
        "model": "m",
        "max_tokens": 18_000,
        "thinking": {"type": "enabled", "budget_tokens": 2000},
        "messages": [{"role": "user", "content": [picture, {"type": "text", "text": "Which?"}]}],
    }


@pytest.mark.parametrize("limit", [{"max_requests": 10}, {"max_bytes": 2500}])
def test_files_are_split_at_either_limit(export, toy, monkeypatch, tmp_path, refused, limit):
    service = replace(SERVICES["openai-batch"], **limit)
    monkeypatch.setitem(SERVICES, "openai-batch", service)
    _, files = export(toy, "openai", "--model", "m")
    assert (len(files), len({line["custom_id"] for lines in files for line in lines})) == (3, 24)
    assert max(map(len, files)) <= service.max_requests
    assert max(f.stat().st_size for f in (tmp_path / "batch").glob("*.jsonl")) <= service.max_bytes
    refused(export(toy, "openai", "--model", "m", out="one.jsonl")[0], "give a folder")
    assert not (tmp_path / "one.jsonl").exists()


def openai_result(text):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    body = {
        "model": "m",
        "choices": [choice],
        "usage": {"prompt_tokens": 9, "completion_tokens": 2},
    }
    return {"id": "batch_req_1", "response": {"status_code": 200, "body": body}, "error": None}


def anthropic_result(text):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 4, "output_tokens": 2}
    message = {"type": "message", "model": "m", "content": [{"type": "text", "text": text}]}
    return {"result": {"type": "succeeded", "message": message | {"usage": usage}}}


@pytest.mark.parametrize(
    ("service", "result"), [("openai", openai_result), ("anthropic", anthropic_result)]
)
def test_what_comes_back_is_scored(export, toy, replies_file, service, result):
    _, [lines] = export(toy, service, "--model", "m", "--where", "kind=o2")
    sent = [line["custom_id"] for line in lines]
    returned = [*sent[:-2], sent[-2][:-12] + "0" * 12, "roomspace-" + "0" * 32 + sent[-1][-13:]]
    scores = score(toy, replies_file({"custom_id": name} | result("Yes") for name in returned))
    assert (scores.n, scores.accuracy) == (10, 0.5)
    assert (scores.unscored["stale"], scores.unscored["unknown"]) == (1, 1)
    measures = scores.models[0].measures
    assert (measures["input tokens"], measures["output tokens"]) == (9, 2)


@pytest.mark.parametrize(
    ("service", "flags", "cause"),
    [
        ("openai", [], "give --model"),
        ("openai", ["--model", "m", "--thinking-budget", 2000], "no --thinking-budget"),
        ("anthropic", ["--model", "m", "--thinking-budget", 10], "from 1024"),
        ("anthropic", ["--model", "m", "--reasoning-effort", "none"], "lowest"),
    ],
)
def test_what_a_service_would_turn_down_is_refused(export, toy, refused, service, flags, cause):
    done, files = export(toy, service, *flags)
    refused(done, cause)
    assert files == []


def test_other_formats_take_no_model(roomspace, toy, refused, tmp_path):
    flags = "--format", "jsonl", "--out", tmp_path / "x", "--limit", 3
    refused(roomspace("export", toy.location, *flags), "--limit goes with openai-batch")
