"""Every kind of picture question, in the order asked."""

from roomspace.tasks.pictures.visual import (
    choosing,
    contents,
    directions,
    measures,
    perspective,
    places,
)
from roomspace.tasks.pictures.visual.kind import VisualKind

ABOVE, SIDE = "top_down", "north_facing"

KINDS = (
    VisualKind(
        "left_right",
        SIDE,
        perspective.left_right,
        perspective.left_right_candidates,
        choosing.any_pairs,
    ),
    VisualKind(
        "nearer",
        SIDE,
        perspective.nearer,
        perspective.nearer_candidates,
        perspective.nearer_fallbacks,
    ),
    VisualKind(
        "which_side",
        SIDE,
        perspective.which_side,
        perspective.which_side_candidates,
        perspective.which_side_fallbacks,
    ),
    VisualKind("on_top", SIDE, contents.on_top, contents.on_top_candidates),
    VisualKind("count", ABOVE, contents.count, contents.count_candidates),
    VisualKind("count", SIDE, contents.count, contents.count_candidates),
    VisualKind(
        "compass",
        ABOVE,
        directions.compass,
        directions.compass_candidates,
        directions.compass_fallbacks,
    ),
    VisualKind("zone", ABOVE, places.zone, places.zone_candidates, places.zone_fallbacks),
    VisualKind(
        "against_wall",
        ABOVE,
        places.against_wall,
        places.against_wall_candidates,
        places.against_wall_fallbacks,
    ),
    VisualKind("closest", ABOVE, measures.closest, measures.closest_candidates),
    VisualKind("larger", ABOVE, measures.larger, measures.larger_candidates),
    VisualKind(
        "facing",
        ABOVE,
        directions.facing,
        directions.facing_candidates,
        directions.facing_fallbacks,
    ),
    VisualKind(
        "seen_from",
        ABOVE,
        directions.seen_from,
        directions.seen_from_candidates,
        choosing.any_pairs,
    ),
    VisualKind(
        "description",
        ABOVE,
        directions.description,
        directions.description_candidates,
        directions.description_fallbacks,
    ),
    VisualKind("walk", ABOVE, measures.walk, measures.walk_candidates),
)
