"""Files of replies: our own, other harnesses', providers' batch results and spreadsheets."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, is_blank, read_records, validated
from roomspace.evaluation.reading.keys import find_reply
from roomspace.evaluation.reading.providers import Completion, at
from roomspace.evaluation.reply import TRUNCATED, Reply

# In batch results `id` is the provider's, and ours is `custom_id`, or for Gemini `key`.
_ID_KEYS = ("custom_id", "id", "key", "question_id")
_SETTINGS = ("temperature", "top_p")


def read_replies(path: PathLike) -> Iterator[Reply]:
    """A reply that names no model takes the file's name."""
    return (_with_model(reply, _stem(path)) for _, reply in _keyed_replies(path, None))


def read_reply_files(
    paths: Iterable[PathLike], key: str | None = None, say: Callable[[str], None] | None = None
) -> list[Reply]:
    """`key` is the one that holds the reply. `say` hears of any that was read but `reply`."""
    files = []
    for path, stem in _default_names(list(paths)):
        if not (keyed := list(_keyed_replies(path, key))):
            raise BadInput(f"{display_name(path)}: it holds no replies")
        keys = sorted({read for read, reply in keyed if read and not reply.error})
        if say and keys not in ([], ["reply"]):
            say(f"{display_name(path)}: the replies were read from {' and '.join(keys)}")
        files.append((stem, [r if r.error else _with_model(r, stem) for _, r in keyed]))
    # A failed batch entry names no model, and OpenAI keeps such entries in a file of their own.
    everyone = _models(reply for _, replies in files for reply in replies)
    named: list[Reply] = []
    for stem, replies in files:
        models = _models(replies) or everyone
        named += (_with_model(r, min(models) if len(models) == 1 else stem) for r in replies)
    return named


def _default_names(paths: list[PathLike]) -> Iterator[tuple[PathLike, str]]:
    """Files of one name go by their paths, or `a/replies` and `b/replies` would be one model."""
    stems = Counter(map(_stem, set(map(str, paths))))
    return ((path, _stem(path) if stems[_stem(path)] == 1 else str(path)) for path in paths)


def _models(replies: Iterable[Reply]) -> set[str]:
    return {reply.model for reply in replies if reply.model}


def _with_model(reply: Reply, model: str) -> Reply:
    return reply if reply.model else reply.model_copy(update={"model": model})


def _stem(path: PathLike) -> str:
    return Path(display_name(path).removesuffix(".gz")).stem


def _keyed_replies(path: PathLike, key: str | None) -> Iterator[tuple[str, Reply]]:
    for place, value in read_records(path):
        try:
            if not isinstance(value, dict):
                raise BadInput(f"expected an object with an id and a reply, not {quoted(value)}")
            record = {name.strip().lower(): item for name, item in value.items()}
            read, completions = find_reply(record, key)
            for index, completion in enumerate(completions):
                reply = validated(Reply, _fields(record, completion))
                if len(completions) > 1:  # Several samples for one request are repeats.
                    repeat = reply.repeat * len(completions) + index
                    reply = reply.model_copy(update={"repeat": repeat})
                yield read, reply
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error


def _fields(record: Row, completion: Completion) -> Row:
    """Only a file with `reply` is taken to mean what we do by `settings`, `digest` and the rest."""
    given = {key: value for key, value in record.items() if not is_blank(value)}
    if "reply" in record:
        fields = given
    else:
        settings = {key: given[key] for key in _SETTINGS if key in given}
        fields = {"repeat": given.get("repeat", 0), "settings": settings}
    if completion.truncated is not None:
        fields = {"measures": {TRUNCATED: float(completion.truncated)}} | fields
    if completion.tokens:
        fields = {"tokens": completion.tokens} | fields
    ids = [given[key] for key in _ID_KEYS if key in given] or [at(given, "request", "id")]
    return (fields | ({} if ids[0] is None else {"id": ids[0]})) | {
        "reply": completion.text,
        "error": completion.error,
        "model": given.get("model") or completion.model or "",
    }
