"""Find-relation questions about calculi with too many relations to offer as choices."""

from dataclasses import replace

from roomspace.tasks.stories.networks import StoryNetwork
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import SolvedQuery, solver_for


def part_to_find(
    room: SceneRelations, spec: NetworkSpec, network: StoryNetwork
) -> tuple[NetworkSpec, StoryNetwork, SolvedQuery]:
    """The network as one of its kind's `parts`, and what it allows in that.

    The part taken leaves most open, while still ruling something out.
    """
    solvers = {kind: solver_for(kind, spec.side) for kind in spec.kind.parts}
    solved = {kind: solver.solve(network) for kind, solver in solvers.items()}
    kind = max(solved, key=lambda kind: len(solved[kind].gold) % len(solvers[kind].choices))
    ends = room.names.index(network.subject), room.names.index(network.object)
    truth = kind.asked.codes[room.table(kind.asked, spec.side)[ends]]
    return spec.asking(kind), replace(network, truth=truth), solved[kind]
