"""Searching the rules for the shortest way to a goal."""

import heapq
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count

from .commit import apply
from .conditions import State, hold
from .episode import Episode, ending_of, objective_of
from .legality import possible
from .seed import Seed

SEARCH_BOUND = 20_000


@dataclass(frozen=True)
class Route:
    actions: tuple[str, ...] | None
    """None if no way was found."""
    certain: bool = True
    """False if the search hit its bound first."""

    @property
    def hopeless(self) -> bool:
        return self.actions is None and self.certain


def find_route(
    seed: Seed, facts: State, episode: Episode, seats: Collection[str] | None = None, thrifty: bool = False
) -> Route:
    """The fewest actions of `seats` that finish the objective or win. A thrifty route never exhausts the world."""
    objective = objective_of(seed, episode)
    goals = [step.done for step in objective.steps.values()] if objective else []
    shunned = {key for key, phase in seed.phases.items() if thrifty and phase.exhausted}
    usable = [
        key
        for key in _relevant(seed, (fact for goal in goals for fact in goal))
        if seats is None or any(seed.actions[key].open_to(seat) for seat in seats)
    ]
    order = count()
    frontier: list[tuple[int, int, int, int, tuple[str, ...], State, Episode]] = [
        (0, 0, 0, next(order), (), facts, episode)
    ]
    seen = {tuple(facts.values())}
    while frontier:
        _, _, spent, _, path, here, stage = heapq.heappop(frontier)
        ending = ending_of(seed, stage)
        if (ending and ending.outcome == "loss") or (path and stage.phase in shunned):
            continue
        if ending or (goals and all(hold(goal, here) for goal in goals)):
            return Route(path)
        if len(seen) > SEARCH_BOUND:
            return Route(None, certain=False)
        for key in usable:
            if possible(seed, here, stage, key):
                there, next_stage = apply(seed, here, stage, key)
                if (mark := tuple(there.values())) not in seen:
                    seen.add(mark)
                    pending = sum(not hold(goal, there) for goal in goals)
                    cost = spent + sum(seed.actions[key].costs.values())
                    entry = (len(path) + 1 + pending, pending, cost, next(order), (*path, key), there, next_stage)
                    heapq.heappush(frontier, entry)
    return Route(None)


def _relevant(seed: Seed, wanted: Iterable[str]) -> list[str]:
    """The actions that could matter to these facts. Leaving out the rest keeps large worlds searchable."""
    facts = set(wanted)
    for rule in (*seed.endings.values(), *seed.phases.values()):
        facts.update(rule.when)
    chosen: set[str] = set()
    while fresh := [
        key for key, action in seed.actions.items() if key not in chosen and facts & {*action.sets, *action.adds}
    ]:
        chosen.update(fresh)
        facts.update(fact for key in fresh for fact in (*seed.actions[key].needs, *seed.actions[key].adds))
    return [key for key in seed.actions if key in chosen]
