"""Every kind of picture question, in the order asked."""

from roomspace.tasks.pictures.visual import (
    choosing,
    contents,
    directions,
    measures,
    perspective,
    places,
    seats,
)
from roomspace.tasks.pictures.visual.guesser import Balanced
from roomspace.tasks.pictures.visual.kind import VisualKind

ABOVE, SIDE = "top_down", "north_facing"

# fmt: off
KINDS = (
    VisualKind("left_right", SIDE, perspective.left_right, perspective.left_right_candidates,
               choosing.any_pairs),
    VisualKind("nearer", SIDE, perspective.nearer_at_any_height,
               Balanced(perspective.nearer_questions, names_choices=True)),
    VisualKind("which_side", SIDE, perspective.which_side, perspective.which_side_candidates,
               perspective.which_side_fallbacks),
    VisualKind("on_top", SIDE, contents.on_top,
               Balanced(contents.on_top_questions, names_choices=True)),
    VisualKind("count", ABOVE, contents.count, Balanced(contents.count_questions)),
    VisualKind("count", SIDE, contents.count, Balanced(contents.count_questions)),
    VisualKind("compass", ABOVE, directions.compass, directions.compass_candidates,
               directions.compass_fallbacks),
    VisualKind("zone", ABOVE, places.zone, Balanced(places.zone_questions), places.zone_fallbacks),
    VisualKind("against_wall", ABOVE, places.against_wall, Balanced(places.against_wall_questions),
               places.against_wall_fallbacks),
    VisualKind("closest", ABOVE, measures.closest, measures.closest_candidates),
    VisualKind("larger", ABOVE, measures.larger,
               Balanced(measures.larger_questions, names_choices=True)),
    VisualKind("facing", ABOVE, seats.facing, Balanced(seats.facing_questions)),
    VisualKind("seen_from", ABOVE, seats.seen_from, seats.seen_from_candidates),
    VisualKind("description", ABOVE, directions.description, directions.description_candidates,
               directions.description_fallbacks),
    VisualKind("walk", ABOVE, measures.walk, Balanced(measures.walk_questions)),
)
# fmt: on
