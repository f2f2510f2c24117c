"""The layouts follow the types in each provider's Python client."""

import pandas as pd
import pytest

from roomspace.evaluation.reading.replies import read_reply_files

THOUGHT, SAID = "Answer: Yes", "Answer: No"


def chat(stop="stop", **message):
    message = {"role": "assistant", "content": SAID, "reasoning_content": THOUGHT} | message
    return {"model": "m", "choices": [{"index": 0, "message": message, "finish_reason": stop}]}


def responses(part=None, **more):
    output = [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": THOUGHT}]},
        {
            "type": "message",
            "phase": "commentary",
            "content": [{"type": "output_text", "text": "Hm"}],
        },
        {"type": "message", "content": [part or {"type": "output_text", "text": SAID}]},
    ]
    return {"object": "response", "model": "m", "status": "completed", "output": output} | more


def claude(stop="end_turn"):
    content = [{"type": "thinking", "thinking": THOUGHT}, {"type": "text", "text": SAID}]
    return {"model": "m", "role": "assistant", "content": content, "stop_reason": stop}


def gemini(stop="STOP", key="finishReason"):
    parts = [{"text": THOUGHT, "thought": True}, {"text": SAID[:9]}, {"text": SAID[9:]}]
    return {"modelVersion": "m", "candidates": [{"content": {"parts": parts}, key: stop}]}


def openai_batch(body, status=200.0):  # As pandas saves it, where some entries have none.
    response = {"status_code": status, "request_id": "r", "body": body}
    return {"id": "batch_req_5", "custom_id": "7", "response": response, "error": None}


def golem(response, answer=THOUGHT):
    line = {"id": "7", "provider": "p", "model": "m", "timestamp": "2025", "request": {"url": ""}}
    return line | {"response": response, "answer": answer}


def keyed(response):
    return {"key": "7", "response": response}


ANSWERED = [
    *(wrap(body()) for body in (chat, responses) for wrap in (openai_batch, golem)),
    *(body() | {"id": "7"} for body in (chat, responses, claude, gemini)),
    openai_batch({"model": "m", "choices": [{"text": SAID, "finish_reason": "stop"}]}),
    {"custom_id": "7", "result": {"type": "succeeded", "message": claude()}},
    {"request": {"id": "7"}, "response": claude()},
    keyed(gemini()),
    keyed(gemini(key="finish_reason")) | {"status": "", "processed_time": "2025"},
    golem(gemini()),
    golem({"message": {"role": "assistant", "content": SAID, "thinking": THOUGHT}}),
    golem({"some": "other provider"}, SAID),
]
TOO_LONG = {"type": "invalid_request_error", "message": "prompt is too long"}
FAILED = [
    (openai_batch({"error": {"code": "context_length_exceeded"}}, 400), "context limit"),
    (openai_batch(None, 500), "request failed: status 500"),
    ({"custom_id": "7", "response": None, "error": {"code": "batch_expired"}}, "request failed"),
    (openai_batch(chat("content_filter")), "content filter"),
    (openai_batch(chat(content=None, refusal="No, I cannot.")), "content filter: No, I cannot."),
    (openai_batch(responses({"type": "refusal", "refusal": "No."})), "content filter"),
    (openai_batch(responses(incomplete_details={"reason": "content_filter"})), "content filter"),
    (openai_batch(responses(status="failed", error={"message": "Oops"})), "request failed: Oops"),
    ({"custom_id": "7", "result": {"type": "expired"}}, "request failed: expired"),
    ({"custom_id": "7", "result": {"type": "errored", "error": {"error": TOO_LONG}}}, "context"),
    (golem(claude("refusal")), "content filter"),
    (keyed(gemini("SAFETY")), "content filter"),
    (keyed({"promptFeedback": {"blockReason": "OTHER"}}), "content filter"),
    ({"key": "7", "error": {"code": 8, "message": "Quota"}}, "request failed: Quota"),
    (keyed({}) | {"status": "Bad Request", "processed_time": "2025"}, "request failed: Bad"),
]


@pytest.mark.parametrize("line", ANSWERED)
def test_the_reply_is_read_without_the_thinking(replies_file, tmp_path, line):
    pd.DataFrame([line]).to_parquet(table := tmp_path / "a.parquet")
    replies = read_reply_files([replies_file([line]), table])
    assert [(r.id, r.model, r.reply, r.error) for r in replies] == [("7", "m", SAID, None)] * 2


@pytest.mark.parametrize(("line", "cause"), FAILED)
def test_a_failed_entry_is_no_reply_and_belongs_to_the_model_asked(replies_file, line, cause):
    files = replies_file([ANSWERED[0]]), replies_file([line], "errors.jsonl")
    _, reply = read_reply_files(files)
    assert (reply.id, reply.model, reply.reply) == ("7", "m", "")
    assert reply.error.startswith(cause)


def test_the_token_limit_is_noted(replies_file):
    bodies = chat("length", content=None), claude("max_tokens"), gemini("MAX_TOKENS"), chat()
    replies = read_reply_files([replies_file(list(map(keyed, bodies)))])
    assert [reply.measures["truncated"] for reply in replies] == [1, 1, 1, 0]
    assert (replies[0].reply, replies[0].error) == ("", None)


def test_several_samples_are_repeats(replies_file):
    body = {"choices": chat()["choices"] + chat(content="Yes")["choices"]}
    replies = read_reply_files([replies_file([openai_batch(body)])])
    assert [(reply.repeat, reply.reply) for reply in replies] == [(0, SAID), (1, "Yes")]
