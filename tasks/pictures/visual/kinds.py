"""Every kind of picture question, in the order asked."""

from roomspace.tasks.pictures.visual import bearings, contents, measures, perspective, places

KINDS = (
    perspective.LEFT_RIGHT,
    perspective.NEARER,
    perspective.WHICH_SIDE,
    contents.ON_TOP,
    *contents.COUNTS,
    bearings.COMPASS,
    places.ZONE,
    places.AGAINST_WALL,
    measures.CLOSEST,
    measures.LARGER,
    bearings.FACING,
    bearings.SEEN_FROM,
    bearings.DESCRIPTION,
    measures.WALK,
)
