"""One turn of the planner: what it does, and what it says about what it has just heard."""

from ..rules.episode import next_objective, objective_of
from ..rules.legality import already_done, obstacle, open_actions, redone_step
from ..turns.context import Context
from .intents import Clause, Listener, Meaning
from .strategy import Strategy, enabler
from .voice import Voice

STATUS_FACTS = 5


class Answer:
    def __init__(self, context: Context, voice: Voice, strategy: Strategy, listener: Listener) -> None:
        self.context, self.seed, self.world = context, context.seed, context.world
        self.voice, self.strategy, self.listener = voice, strategy, listener
        players = [player.partition(":")[0] for _, player in context.partners]
        self.deferential = "human" in players or "script" in players
        own = [message.text for message in context.messages if message.seat == context.seat]
        self.last_said = own[-1] if own else ""
        self.lines: list[str] = []
        self.reported: list[str] = []
        """Facts to tell, once this turn's own change is known."""
        self.action: str | None = None
        self.held_back = False
        """Whether this turn is for words alone."""
        self.settled = False
        """Whether the words so far leave nothing to add."""

    def say(self, occasion: str, action: str | None = None, **values: str) -> None:
        self.lines.append(self.voice.say(occasion, action, **values))

    def compose(self) -> None:
        if not self.last_said:
            self.say("greet" if self.context.heard else "open")
        for message in self.context.fresh:
            if message.player not in ("planner", "forgetful"):
                meaning = self.listener.understand(message.text, message.seat, self.last_said)
                self._respond(meaning, acted=message.action is not None)
        if self.action is None and not self.held_back:
            self._take_initiative()
        if self.action:
            self.lines.append(self.voice.doing(self.action))
        elif not self.settled:
            self._point_the_way()

    def _respond(self, meaning: Meaning, acted: bool) -> None:
        before = len(self.lines)
        forbidden = self._forbidden(meaning)
        wanted = meaning.of("request") if acted else meaning.of("request", "order")
        # A clause with a verb says more than one that only complains, and a bare "please" may go with a question.
        if any(clause.matches for clause in meaning.of("cost", "question", "forbid")):
            wanted = [clause for clause in wanted if clause.by_verb]
        for clause in sorted(wanted, key=lambda clause: not clause.by_verb):
            named = [key for key in clause.named if key not in forbidden]
            if named and self.action is None and not self.held_back and (clause.by_verb or clause.mood == "request"):
                self._grant(named, clause.by_verb, forbidden)
        if "yes" in meaning.talk and not (self.action or acted):
            self._confirm()
        if meaning.choice in self.context.actions and not (self.action or acted):
            self.action = meaning.choice
        if self.action is None:
            for clause in meaning.of("forbid")[:1]:
                own = [key for key in clause.named if key in self.context.actions]
                self.say(*(("hold", own[0]) if own else ("agree",)))
                self.held_back = self.settled = True
        for clause in meaning.of("cost", "question")[:3]:
            self._inform(clause)
        self._small_talk(meaning)
        about_something = meaning.talk or any(clause.facts for clause in meaning.clauses)
        if len(self.lines) == before and not (about_something or acted or self.action or self.reported):
            self.say("confused")

    def _forbidden(self, meaning: Meaning) -> set[str]:
        named = {key for clause in meaning.of("forbid") if clause.by_verb or clause.facts for key in clause.named}
        cleared = {enabler(self.seed, self.world, self.context.seat, key) for key in named}
        return named | {key for key in cleared if key}

    def _grant(self, named: list[str], by_verb: bool, forbidden: set[str]) -> None:
        seat, helpful = self.context.seat, self.strategy.helpful(self.world, self.context.actions)
        mine = sorted((key for key in named if key in self.context.actions), key=lambda key: key not in helpful)
        if not by_verb:
            # A mere complaint never asks to undo progress.
            mine = [key for key in mine if key in helpful or not self._undoes_a_change(key) or self._is_free(key)]
        clearing = [key for wanted in named if (key := enabler(self.seed, self.world, seat, wanted))]
        if key := next((key for key in (*mine, *clearing) if key not in forbidden), None):
            self._do_unless_fatal(key)
        elif by_verb:
            self._decline(named[0])

    def _undoes_a_change(self, key: str) -> bool:
        return any(self.seed.facts[fact].start == value for fact, value in self.seed.actions[key].sets.items())

    def _is_free(self, key: str) -> bool:
        return not self.seed.actions[key].costs

    def _do_unless_fatal(self, key: str) -> None:
        if self.strategy.fatal(self.world, key) and not self.voice.said(self.last_said, key, "warn"):
            self.say("warn", key)
            self.held_back = self.settled = True
        else:
            self.action = key

    def _decline(self, key: str) -> None:
        action, facts = self.seed.actions[key], self.world.facts
        self.held_back = True
        if already_done(action, facts) or redone_step(self.seed, facts, self.world.episode, action):
            self.say("already")
            self.reported += action.sets
        else:
            self.say("blocked" if action.open_to(self.context.seat) else "yours", key)
            self.reported += filter(None, [obstacle(self.seed, facts, action)])

    def _confirm(self) -> None:
        for key in self.context.actions:
            if self.voice.said(self.last_said, key, "offer", "offer_free", "warn", "price"):
                return self._do_unless_fatal(key)
        if self.voice.said(self.last_said, "mark_complete", "boundary") and "mark_complete" in self.context.actions:
            self.action = "mark_complete"
        return None

    def _inform(self, clause: Clause) -> None:
        doable = [key for key in clause.named if key in self.context.actions]
        if clause.mood == "cost" and clause.named:
            key = (doable or clause.named)[0]
            key = enabler(self.seed, self.world, self.context.seat, key) or key
            self.say("free" if self._is_free(key) else "price", key)
            self.held_back = self.settled = True
            return
        telling = [key for key in doable if self._is_free(key) and "tell" in self.listener.verbs_of(key)]
        if telling and self.action is None and clause.words.startswith(("what", "do you")):
            self._do_unless_fatal(telling[0])
        elif clause.facts:
            self.reported += clause.facts
            self.held_back = True
            if not self.context.facts.keys() & set(clause.facts):
                self.say("unseen")

    def _small_talk(self, meaning: Meaning) -> None:
        for kind in ("identity", "thanks"):
            if kind in meaning.talk:
                self.say(kind)
        if "greet" in meaning.talk and self.last_said and not self.action:
            self.say("greet_again")
        if "status" in meaning.talk:
            self.reported += list(self.context.facts)[:STATUS_FACTS]
        objective = objective_of(self.seed, self.world.episode)
        if "lost" in meaning.talk and objective and not self.action and self.world.episode.mode != "boundary":
            self.say("hint", objective=f"to {objective.label[:1].lower()}{objective.label[1:]}")

    def _standing_bans(self) -> set[str]:
        """What the planner has agreed not to do, as far back as it remembers."""
        own = [message.text for message in self.context.messages if message.seat == self.context.seat]
        return {key for key in self.context.actions if any(self.voice.said(text, key, "hold") for text in own)}

    def _take_initiative(self) -> None:
        episode, open_now = self.world.episode, self.context.actions
        if episode.mode == "boundary":
            if not self.deferential:
                renewing = self.seed.endless and next_objective(self.seed, episode)
                exploring = "explore" in open_now and not episode.explored
                self.action = "explore" if exploring else "new_objective" if renewing else "mark_complete"
            return
        if episode.mode == "explore":
            options = [key for key in open_now if self._is_free(key) and not self.strategy.fatal(self.world, key)]
            self.voice.random.shuffle(options)
        else:
            options = self.strategy.helpful(self.world, open_now)
        banned = self._standing_bans() if options else ()
        allowed = (key for key in options if key not in banned and (self._is_free(key) or not self.deferential))
        self.action = next(allowed, None)

    def _point_the_way(self) -> None:
        mode = self.world.episode.mode
        if mode == "boundary":
            return self.say("boundary")
        route = self.strategy.route(self.world.facts, self.world.episode)
        if mode == "explore" or not route.actions:
            return self.say("hopeless" if route.hopeless and mode != "explore" and self.seed.objectives else "idle")
        key = route.actions[0]
        if key in self.context.actions:
            return self.say("offer_free" if self._is_free(key) else "offer", key)
        able = next(seat for seat, _ in self.context.partners if self.seed.actions[key].open_to(seat))
        if not (self.lines or self.reported):
            self.say("idle")
        self.say("ask" if self.voice.random.random() < 0.6 else "wait", key, partner=self.seed.name_of(able))
        if self.deferential:
            risky = [k for k in open_actions(self.seed, self.world, able) if self.strategy.fatal(self.world, k)]
            mentioned = self.listener.mentions(" ".join(message.text for message in self.context.fresh))
            for key in [key for key in risky if key in mentioned][:1]:
                self.say("warn_partner", key)
        return None
