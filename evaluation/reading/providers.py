"""Find the text in a provider's response, alone or as a line of its batch results."""

from typing import Any, NamedTuple

from roomspace.core.records import Row
from roomspace.evaluation.reply import failure

# Stop reasons, in lower case, as OpenAI, Anthropic, Gemini and Ollama give them.
_TRUNCATED = {
    "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded",
}  # fmt: skip
_FAILED = {
    "content_filter", "refusal", "error", "safety", "image_safety", "recitation", "blocklist",
    "prohibited_content", "spii", "language", "model_armor", "other",
    "failed", "cancelled", "queued", "in_progress",
}  # fmt: skip
_TEXT_PARTS = ("text", "output_text")


class Completion(NamedTuple):
    text: str = ""
    error: str | None = None
    model: str | None = None
    truncated: bool | None = None
    """None where the response does not say."""
    tokens: dict[str, int] | None = None


def completions_in(body: Any) -> list[Completion]:
    """One for each that was asked for, or none if this is no provider's layout."""
    if not isinstance(body, dict):
        return []
    body = {key.lower(): value for key, value in body.items()}
    if "status_code" in body:  # OpenAI's batch results.
        if body["status_code"] not in (200, "200"):  # pandas may have made it 200.0.
            return [failed(at(body, "body", "error") or f"status {body['status_code']}")]
        return completions_in(body.get("body"))
    if body.get("type") == "succeeded":  # Anthropic's.
        return completions_in(body.get("message"))
    if body.get("type") in ("errored", "canceled", "expired"):
        return [failed(body.get("error") or body["type"])]
    model = _either(body, "model", "modelversion", "model_version")
    found = [failed(body["error"])] if isinstance(body.get("error"), dict) else []
    found = found or _chat(body) or _responses(body) or _gemini(body) or _message(body)
    tokens = _tokens(body) if len(found) == 1 else None  # They are counted for all together.
    model = model if isinstance(model, str) else None
    return [one._replace(model=model, tokens=tokens) for one in found]


def _tokens(body: Row) -> dict[str, int]:
    """OpenAI's and Anthropic's counts. The latter's input leaves out what its cache held."""
    usage = body.get("usage")
    is_anthropic = body.get("type") == "message"
    details = _either(usage, "completion_tokens_details", "output_tokens_details")
    parts = {
        "input": [
            _either(usage, "prompt_tokens", "input_tokens"),
            *(
                at(usage, f"cache_{use}_input_tokens")
                for use in ("read", "creation")
                if is_anthropic
            ),
        ],
        "output": [_either(usage, "completion_tokens", "output_tokens")],
        "reasoning": [_either(details, "reasoning_tokens", "thinking_tokens")],
    }
    counts = {name: [n for n in found if isinstance(n, int)] for name, found in parts.items()}
    return {name: sum(found) for name, found in counts.items() if found}


def failed(error: Any) -> Completion:
    """From an error as text, or as an object with a message and a code."""
    while isinstance(at(error, "error"), dict):
        error = error["error"]
    if not isinstance(error, dict):
        return Completion(error=failure(str(error)))
    code = _either(error, "status", "code", "type")
    return Completion(error=failure(str(error.get("message") or ""), str(code or "")))


def at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _chat(body: Row) -> list[Completion]:
    """OpenAI's chat completions, and the plain completions that came before them."""
    found = []
    for choice in _objects(body.get("choices")):
        if isinstance(message := choice.get("message"), dict):
            found.append(_completion(message, choice.get("finish_reason")))
        elif "finish_reason" in choice:
            found.append(_completion({"content": choice.get("text")}, choice["finish_reason"]))
    return found


def _responses(body: Row) -> list[Completion]:
    items = _objects(body.get("output"))
    is_output = any(item.get("type") in ("message", "reasoning") for item in items)
    if not is_output and body.get("object") != "response":
        return []
    said = (i for i in items if i.get("type") == "message" and i.get("phase") != "commentary")
    parts = [part for item in said for part in _objects(item.get("content"))]
    stop = at(body, "incomplete_details", "reason") or body.get("status")
    return [_completion({"content": parts}, stop)]


def _gemini(body: Row) -> list[Completion]:
    """Its REST keys are in camel case, and its Python client saves them in snake case."""
    feedback = _either(body, "promptfeedback", "prompt_feedback")
    if blocked := _either(feedback, "blockReason", "block_reason"):
        return [Completion(error=failure(f"the prompt was blocked: {blocked}", "content_filter"))]
    found = []
    for candidate in _objects(body.get("candidates")):
        parts = _objects(at(candidate, "content", "parts"))
        stop = _either(candidate, "finishReason", "finish_reason")
        if parts or stop:
            text = "".join(str(part.get("text") or "") for part in parts if not part.get("thought"))
            found.append(_completion({"content": text}, stop))
    return found


def _message(body: Row) -> list[Completion]:
    """Anthropic's response is a message, and Ollama's holds one."""
    if at(body, "message", "role") == "assistant":
        return [_completion(body["message"], _either(body, "done_reason", "finish_reason"))]
    is_message = body.get("role") == "assistant" or body.get("type") == "message"
    if is_message or any(part.get("type") == "text" for part in _objects(body.get("content"))):
        return [_completion(body, body.get("stop_reason"))]
    return []


def _completion(message: Row, stop: Any) -> Completion:
    """Thinking has parts and keys of its own, which are left out."""
    content, reason = message.get("content"), str(stop or "").lower()
    parts = _objects(content)
    if refusal := next(filter(None, (part.get("refusal") for part in (message, *parts))), None):
        return Completion(error=failure(str(refusal), "refusal"))
    if reason in _FAILED:
        return Completion(error=failure("", str(stop)))
    if not isinstance(content, str):
        content = "\n".join(str(p.get("text") or "") for p in parts if p.get("type") in _TEXT_PARTS)
    return Completion(content, truncated=reason in _TRUNCATED if reason else None)


def _objects(value: Any) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _either(value: Any, *keys: str) -> Any:
    return next(filter(None, (at(value, key) for key in keys)), None)
