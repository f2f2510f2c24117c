"""What to ask of each room."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from roomspace.calculi.calculus import Calculus, StoryView
from roomspace.calculi.domains import REGION, TILE
from roomspace.calculi.grid import DEFAULT_TILES, SIDES, side_of
from roomspace.calculi.poses import PoseCalculus, headings_matter
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.ranges import Numbers, Words
from roomspace.tasks.options import TaskOptions, within
from roomspace.tasks.stories.kinds import CLASSIC_KINDS, DEFAULT_KINDS, VIEWS, StoryKind, find_kind

VERSION = 2
"""Of the tasks `text` and `consistency`."""
MIN_OBJECTS = 3
MAX_OBJECTS = 20
DEFAULT_OBJECTS = 5
MAX_NETWORKS = 1000  # For each room.
DISJOINT_SHARES = ("train", "train", "validation", "test")  # Each has a quarter of all structures.

# A learner could list their chains, but for a decoy.
_FEW_CHAINS = ("rcc8", "one_cross", "intrinsic", "vertical")
_DEFAULT_VIEWS = VIEWS[:2]
_BAD_M = "m is outside n − 1 ≤ m < n(n − 1)/2"
_ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


@dataclass(frozen=True)
class NetworkSpec:
    """One network to be drawn from each room."""

    kind: StoryKind
    n: int
    m: int
    d: int | None
    views: tuple[StoryView, ...]
    hops: int | None = None
    """The length of the chain from subject to object, where it is set."""

    @property
    def must_be_stable(self) -> bool:
        """Whether a balanced network must have the same gold on the finest grid."""
        return self.kind.is_classic or self.hops is not None

    def asking(self, part: StoryKind) -> "NetworkSpec":
        """The same network, asked about as one of its kind's `parts`."""
        return self if part is self.kind else replace(self, kind=part)

    @cached_property
    def side(self) -> int:
        """The grid's side, or 0 where there is no grid."""
        return side_of(self.d) if self.d else 0

    @cached_property
    def label(self) -> str:
        """Names it in ids and seeds."""
        sizes = zip("nmdh", (self.n, self.m, self.d, self.hops), strict=True)
        return f"{self.kind.name}/" + "-".join(
            f"{k}{size}" for k, size in sizes if size is not None
        )


def longest_chain(n: int, m: int) -> int:
    """The most hops that can be the shortest way between two of n objects, with m pairs stated.

    The other objects can all be related to each other, and to three neighbours on the chain.
    """
    spares = range(n - 2)
    return next(n - 1 - k for k in spares if m <= n - 1 + 2 * k + k * (k - 1) // 2)


class TextPlan(NamedTuple):
    specs: list[NetworkSpec]
    skips: Counter[str]


class TextSettings(TaskOptions):
    table: ClassVar[str] = "text"
    per_split = ("kinds", "n", "m", "hops", "reasoning")

    kinds: Words = Field(
        DEFAULT_KINDS, description="Kinds of story: calculi joined by +, the asked one first"
    )
    n: Numbers | None = Field(
        None, description="Objects in a story; by default 3 to 6, by kind, or what --hops needs"
    )
    m: Numbers | None = Field(None, description="Pairs that a story relates; by default n − 1")
    d: Numbers = Field((DEFAULT_TILES,), description="Tiles in the grid: 36, 81, 144 … 1296")
    hops: Annotated[Numbers, within(MIN_OBJECTS - 1, MAX_OBJECTS - 1)] | None = Field(
        None, description="Ask one network for each length of chain between the question's objects"
    )
    disjoint: bool = Field(
        False, description="Keep each network's structure to one of train, validation and test"
    )
    reasoning: bool = Field(
        False, description="Add a derivation of each answer, for the classic kinds and rcc8"
    )
    protocol: Annotated[Literal["balanced", "paired", "original"], _ANY_CASE] = Field(
        "balanced", description="How networks are chosen: balanced, paired or original"
    )
    views: Words = Field(
        _DEFAULT_VIEWS, description=f"Where stories are told from: {', '.join(VIEWS)}, or all"
    )
    names: Annotated[Literal["natural", "anonymous"], _ANY_CASE] = Field(
        "natural", description="Objects' names in the text: natural, or anonymous nonsense words"
    )
    wording: Annotated[Literal["default", "varied"], _ANY_CASE] = Field(
        "default", description="One phrasing of each relation (default), or several (varied)"
    )

    @classmethod
    def outdated_by(cls, given: Collection[str]) -> Collection[str]:
        # The stored m was chosen for the stored n, and both for the stored chains.
        return ["n", "m"] if "hops" in given else ["m"] * ("n" in given)

    def check_split(self, split: str) -> None:
        if self.disjoint and split not in DISJOINT_SHARES:
            raise BadInput(
                "--disjoint shares the networks among the splits train, validation and test, "
                f"so the split cannot be {quoted(split)}"
            )

    @model_validator(mode="before")
    @classmethod
    def _original_kinds(cls, values: Any) -> Any:
        if isinstance(values, dict) and str(values.get("protocol")).strip().lower() == "original":
            return {"kinds": CLASSIC_KINDS} | values
        return values

    @field_validator("kinds")
    @classmethod
    def _short_kinds(cls, kinds: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(dict.fromkeys(find_kind(kind).name for kind in kinds))
        except BadInput as error:
            raise ValueError(str(error)) from error

    @field_validator("n")
    @classmethod
    def _possible_n(cls, counts: tuple[int, ...] | None) -> tuple[int, ...] | None:
        if odd := [n for n in counts or () if not MIN_OBJECTS <= n <= MAX_OBJECTS]:
            raise ValueError(f"a story has {MIN_OBJECTS} to {MAX_OBJECTS} objects, not {odd[0]}")
        return counts

    @field_validator("d")
    @classmethod
    def _possible_d(cls, grids: tuple[int, ...]) -> tuple[int, ...]:
        for d in grids:
            try:
                side_of(d)
            except BadInput as error:
                raise ValueError(str(error)) from error
        return grids

    @field_validator("views")
    @classmethod
    def _known_views(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        chosen: set[str] = set()
        for word in words:
            spelt = word.lower().replace("-", "_").replace(" ", "_")
            meant = [view for view in VIEWS if spelt in (view, "all", view.removesuffix("_facing"))]
            if not meant:
                raise ValueError(unknown("view", word, VIEWS))
            chosen.update(meant)
        return tuple(view for view in VIEWS if view in chosen)

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.protocol == "original":
            self._check_original()
        if self.protocol != "balanced" and (self.hops or self.disjoint):
            raise ValueError(f"--{'hops' if self.hops else 'disjoint'} needs the balanced protocol")
        specs, skips = self.plan()
        if not specs:
            raise ValueError(f"these settings would ask nothing: {'; '.join(skips)}")
        if self.m and not any(s.m for s in specs) and _BAD_M in skips:
            raise ValueError(f"these settings would ask nothing with pairs: {_BAD_M}")
        return self

    def _check_original(self) -> None:
        extras = [f"the kind {kind}" for kind in self.kinds if kind not in CLASSIC_KINDS]
        extras += [f"the view {view}" for view in self.views if view not in _DEFAULT_VIEWS]
        extras += ["varied wording"] * (self.wording == "varied")
        extras += ["derivations"] * self.reasoning
        if extras:
            raise ValueError(f"the original protocol does not have {extras[0]}")

    def plan(self, version: int = VERSION) -> TextPlan:
        """The networks to draw from each room, and how many more were impossible, by reason."""
        specs, skips = _plan_of(self, version, tuple(CALCULI.values()))
        return TextPlan(specs.copy(), skips.copy())

    def _planned(self, version: int) -> TextPlan:
        plan = TextPlan([], Counter())
        for found in map(find_kind, self.kinds):
            kind = found.original if self.protocol == "original" else found
            views = tuple(view for view in kind.views if view in self.views)
            for n, m, d, hops in self._sizes(kind, version):
                if not views:
                    plan.skips["the kind cannot be told from the chosen views"] += 1
                elif kind.pairs and not n - 1 <= m < n * (n - 1) // 2:
                    plan.skips[_BAD_M] += 1
                elif hops and not kind.pairs:
                    plan.skips["the kind relates no pairs, so it has no chain"] += 1
                elif hops and hops > longest_chain(n, m):
                    plan.skips["n objects with m pairs cannot have a chain of so many hops"] += 1
                elif len(plan.specs) == MAX_NETWORKS:
                    raise ValueError(
                        f"kinds, n, m, d and hops make more than the limit of {MAX_NETWORKS:,} "
                        "networks for each room"
                    )
                else:
                    plan.specs.append(NetworkSpec(kind, n, m, d, views, hops))
        return plan

    def _sizes(
        self, kind: StoryKind, version: int
    ) -> Iterator[tuple[int, int, int | None, int | None]]:
        grids = self.d if kind.domain.on_grid else (None,)
        # Unless it is searched for, a long chain in a weak calculus allows nearly everything.
        is_searched = self.protocol == "balanced" and version > 1
        usual = _searched_objects(kind) if kind.is_classic or is_searched else MIN_OBJECTS
        for hops in self.hops or (None,):
            for n in self.n or (hops + 1 if hops else usual,):
                for m in (self.m or (n - 1,)) if kind.pairs else (0,):
                    yield from ((n, m, d, hops) for d in grids)


@lru_cache(maxsize=64)
def _plan_of(settings: TextSettings, version: int, _registered: tuple[Calculus, ...]) -> TextPlan:
    return settings._planned(version)


def _searched_objects(kind: StoryKind) -> int:
    """Poses and boxes cost more to search, so they get the fewest objects that hide the answer."""
    if kind.domain in (TILE, REGION):
        return DEFAULT_OBJECTS + (kind.name in _FEW_CHAINS)
    if kind.name in _FEW_CHAINS:
        return DEFAULT_OBJECTS
    poses = (calculus for calculus in kind.pairs if isinstance(calculus, PoseCalculus))
    # Few objects of a room have a heading.
    return MIN_OBJECTS if any(all(headings_matter(c, SIDES[0])) for c in poses) else MIN_OBJECTS + 1


class ConsistencySettings(TextSettings):
    table = "consistency"

    @model_validator(mode="after")
    def _has_pairs(self) -> Self:
        if self.protocol == "original":
            raise ValueError("the original protocol does not have a consistency table")
        if not any(spec.m for spec in self.plan().specs):
            raise ValueError("consistency needs a kind that relates pairs of objects, such as o2")
        return self
