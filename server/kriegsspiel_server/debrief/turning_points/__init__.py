"""What turned the game. Each finder weighs its moments roughly as a share of all the harm done.

The weights were chosen by reading games, and have no other authority.
"""

from collections.abc import Sequence

from kriegsspiel_server.debrief.letters import Carried
from kriegsspiel_server.debrief.story import Story
from kriegsspiel_server.debrief.turning_points import battle, command, skirmish
from kriegsspiel_shared.debrief import TurningPoint

_MOST, _MOST_ALIKE = 8, 2
_LEAST_WEIGHT = 0.04
_AGAIN = 0.6
"""What a second moment of one kind counts for."""


def turning_points(story: Story, post: Sequence[Carried]) -> tuple[TurningPoint, ...]:
    if story.theatre.rules.skirmish:
        kinds = [*skirmish.moments(story, post), battle.places(story), battle.deeds(story)]
    else:
        kinds = [
            command.late_orders(story, post),
            command.missing_reports(story, post),
            command.departures(story),
            command.blind_spots(story),
            *(
                find(story)
                for find in (battle.places, battle.collapses, battle.falls, battle.deeds)
            ),
            *(find(story) for find in (battle.arrivals, battle.want)),
        ]
    weighed = []
    for found in kinds:
        best = sorted(found, key=lambda each: -each[0])
        first_of_each = {point.title: (weight, point) for weight, point in reversed(best)}
        apart = sorted(first_of_each.values(), key=lambda each: -each[0])[:_MOST_ALIKE]
        weighed += [(weight * _AGAIN**rank, point) for rank, (weight, point) in enumerate(apart)]
    chosen = sorted(weighed, key=lambda each: -each[0])[:_MOST]
    points = (point for weight, point in chosen if weight >= _LEAST_WEIGHT)
    return tuple(sorted(points, key=lambda point: point.step))
