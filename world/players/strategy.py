"""The planner's foresight: which action helps, which one clears the way, and which would be fatal."""

from collections import OrderedDict
from collections.abc import Collection

from ..rules.commit import apply
from ..rules.conditions import State
from ..rules.episode import Episode, World, ending_of
from ..rules.legality import possible
from ..rules.search import Route, find_route
from ..rules.seed import Seed

REMEMBERED_ROUTES = 2048


def enabler(seed: Seed, world: World, seat: str, wanted: str) -> str | None:
    """An action of this seat, on the same thing, after which `wanted` could be done."""
    subjects = {seed.facts[fact].subject for fact in seed.actions[wanted].sets}
    if possible(seed, world.facts, world.episode, wanted):
        return None
    for key, action in seed.actions.items():
        same_thing = any(seed.facts[fact].subject in subjects for fact in action.sets)
        undoes = action.sets.keys() & seed.actions[wanted].sets.keys()
        if same_thing and not undoes and action.open_to(seat) and possible(seed, world.facts, world.episode, key):
            facts, episode = apply(seed, world.facts, world.episode, key)
            if episode.mode == "ended" or possible(seed, facts, episode, wanted):
                return key
    return None


class Strategy:
    def __init__(self, seed: Seed, seats: Collection[str]) -> None:
        self._seed, self._seats = seed, seats
        self._routes: OrderedDict[tuple, Route] = OrderedDict()

    def route(self, facts: State, episode: Episode) -> Route:
        key = (*facts.values(), episode.model_dump_json(exclude={"explore_left"}))
        if key not in self._routes:
            route = find_route(self._seed, facts, episode, self._seats, thrifty=True)
            if route.hopeless and self._seed.phases:
                route = find_route(self._seed, facts, episode, self._seats)
            self._routes[key] = route
            if len(self._routes) > REMEMBERED_ROUTES:
                self._routes.popitem(last=False)
        return self._routes[key]

    def helpful(self, world: World, open_now: Collection[str]) -> list[str]:
        """The open actions that bring the objective nearer, in the order of the route."""
        route = self.route(world.facts, world.episode).actions or ()

        def shortens(key: str) -> bool:
            facts, episode = apply(self._seed, world.facts, world.episode, key)
            rest = self.route(facts, episode).actions
            return rest is not None and len(rest) < len(route) and not self.exhausts(world, key)

        return [key for key in dict.fromkeys(route) if key in open_now and (key in route[:1] or shortens(key))]

    def exhausts(self, world: World, key: str) -> bool:
        phase = apply(self._seed, world.facts, world.episode, key)[1].phase
        return phase is not None and self._seed.phases[phase].exhausted

    def fatal(self, world: World, key: str) -> bool:
        """Whether this action would lose a game that can still be won."""
        if key not in self._seed.actions:
            return False
        facts, episode = apply(self._seed, world.facts, world.episode, key)
        if ending := ending_of(self._seed, episode):
            lost = ending.outcome == "loss"
        else:
            lost = episode.mode != "explore" and self.route(facts, episode).hopeless
        return lost and not self.route(world.facts, world.episode).hopeless
