"""The records that `roomspace solve` reads and writes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, model_validator

from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.grid import DEFAULT_TILES
from roomspace.calculi.registry import DEFAULT_CALCULUS, RULES, find_calculus
from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, read_records, validated
from roomspace.solver.explanations import explain_core, explain_witness
from roomspace.solver.facts import Fact
from roomspace.solver.limits import SearchLimit
from roomspace.solver.networks import ConstraintNetwork


def _name(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise ValueError(f"{quoted(value)} is not an object's name")
    name = str(value).strip()
    return ROOM if name.lower() == ROOM else name


def _fact(value: object) -> Fact:
    if isinstance(value, Mapping):  # As a dataset's `facts` column has it.
        value = [value.get(key) for key in Fact._fields]
    if not (isinstance(value, list | tuple) and len(value) == len(Fact._fields)):
        raise ValueError(f"{quoted(value)} is not [subject, relation, object]")
    subject, relation, other = value
    codes = relation if isinstance(relation, list | tuple) else [relation]
    if not all(isinstance(code, str) for code in codes):
        raise ValueError(f"{quoted(relation)} is not a code or a list of codes")
    return Fact(_name(subject), relation, _name(other))


def _facts(values: object) -> list[Fact]:
    if not isinstance(values, list | tuple):
        raise ValueError(f"{quoted(values)} is not a list")
    facts = []
    for number, value in enumerate(values, 1):
        try:
            facts.append(_fact(value))
        except ValueError as error:
            raise BadInput(f"fact {number}: {error}") from error
    _refuse_lookalikes(facts)
    return facts


def _refuse_lookalikes(facts: list[Fact]) -> None:
    """Read as two objects, two spellings of one would loosen the network without a sign."""
    first: dict[str, str] = {}
    for name in dict.fromkeys(name for a, _, b in facts for name in (a, b)):
        plain = " ".join(normalize("NFKC", name).casefold().split()).rstrip(".")
        other = first.setdefault(plain, name)
        if other != name:
            raise ValueError(
                f"{quoted(other)} and {quoted(name)} look like one object; spell it one way"
            )


def _query(value: object) -> tuple[str, str]:
    if not (isinstance(value, list | tuple) and len(value) == 2):
        raise ValueError(f"{quoted(value)} is not [subject, object]")
    return _name(value[0]), _name(value[1])


class _Request(BaseModel):
    id: Any = None
    facts: Annotated[list[Any], BeforeValidator(_facts)]
    query: Annotated[Any, BeforeValidator(_query)] = None
    d: int = DEFAULT_TILES
    calculus: str = DEFAULT_CALCULUS.name

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, value: object) -> object:
        """Keys in any letter case, and null for a key left out."""
        if not isinstance(value, Mapping):
            return value
        return {str(key).strip().lower(): v for key, v in value.items() if v is not None}


def solve_record(record: object, rules: str = "standard", explain: bool = False) -> Row:
    """Answer one network: `consistent`, and `gold` if it has a query, or else `error`.

    `explain` adds `proofs`. A record that cannot be read raises `BadInput`.
    """
    request = validated(_Request, record)
    calculus = find_calculus(request.calculus)
    asked = calculus if request.query else None
    network = ConstraintNetwork(request.facts, asked, request.d, RULES.find(rules))
    result: Row = {} if request.id is None else {"id": request.id}
    try:
        return result | _answer(network, request.query, calculus, explain)
    except SearchLimit as limit:
        return result | {"error": str(limit)}


def _answer(
    network: ConstraintNetwork, query: tuple[str, str] | None, calculus: Calculus, explain: bool
) -> Row:
    gold = network.gold(*query) if query else []
    answer: Row = {"consistent": bool(gold), "gold": gold}
    if not query:
        answer = {"consistent": network.possible()}
    if explain and query and gold:
        offered = {*calculus.codes_on(network.side), *gold}
        codes = (code for code in calculus.codes if code in offered)
        answer["proofs"] = [_proof(network, (query[0], code, query[1])) for code in codes]
    elif explain:
        answer["proofs"] = [_proof(network, None)]
    return answer


def _proof(network: ConstraintNetwork, claim: tuple[str, str, str] | None) -> Row:
    witness, stated = network.witness(claim), Fact(*claim) if claim else None
    proof: Row = {"relation": claim[1] if claim else None, "possible": witness is not None}
    if witness is None:
        core = network.core(claim)
        return proof | {"core": [list(f) for f in core], "explanation": explain_core(core, stated)}
    return proof | {"witness": witness.to_json(), "explanation": explain_witness(witness, stated)}


def solve_file(path: PathLike, rules: str = "standard", explain: bool = False) -> Iterator[Row]:
    """Answer each network of a file as it is read."""
    RULES.find(rules)
    empty = True
    for place, record in read_records(path):
        try:
            yield solve_record(record, rules, explain)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        empty = False
    if empty:
        raise BadInput(f"{display_name(path)}: there is no network in it")
