"""Every method that `--prompt` or `--play` can name."""

from roomspace.core.errors import BadInput
from roomspace.core.ranges import flag_of
from roomspace.core.registry import Registry
from roomspace.evaluation.extensions.registry import EXTENSIONS
from roomspace.evaluation.methods.direct import BARE, COT, GUIDED
from roomspace.evaluation.methods.method import Method
from roomspace.evaluation.settings import Settings

_OPTIONS = ("shots", "modality", "breadth", "depth", "max_steps", "circular")


def _by_name(what: str, methods: tuple[Method, ...]) -> Registry[tuple[Method, ...]]:
    names = dict.fromkeys(method.name for method in methods)
    return Registry(what, ((n, tuple(m for m in methods if m.name == n)) for n in names))


PROMPTS = _by_name("prompt", (BARE, GUIDED, COT, *(m for e in EXTENSIONS for m in e.prompts)))
PLAYS = _by_name("way to play", tuple(m for e in EXTENSIONS for m in e.plays))


def methods_named(settings: Settings) -> tuple[Method, ...]:
    return PLAYS.find(settings.play) if settings.play else PROMPTS.find(settings.prompt)


def method_for(settings: Settings, table: str) -> Method:
    """The method that the settings name, if it suits the table and heeds all of them."""
    flag = f"--play {settings.play}" if settings.play else f"--prompt {settings.prompt}"
    if settings.play and settings.prompt != BARE.name:
        raise BadInput(f"{flag} has prompts of its own; leave out --prompt")
    methods = methods_named(settings)
    method = next((m for m in methods if not m.tables or table in m.tables), None)
    if method is None:
        tables = " or ".join(name for m in methods for name in m.tables)
        raise BadInput(f"{flag} works on the table {tables}, not on {table}")
    for option in _OPTIONS:
        if getattr(settings, option) and option not in method.options:
            raise BadInput(f"{flag_of(option)} does not go with {flag}")
    return method
