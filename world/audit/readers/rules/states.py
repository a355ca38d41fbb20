"""Reads what is said of a thing's condition: locked, lit, raised, blue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...claims import Claim, Mode
from . import grammar as g
from .cues import Cue
from .inflection import looks_past, verbs, words
from .mentions import Mention
from .passage import Passage

_WINDOW = 16
_LINKS = g.AUXILIARIES | words(": = — ( which that itself left")
_AFTER_PARTICLE = g.BREAKS | words("""
    at in to with for by over above behind beside against again since like except until now and the_whole i he she
    we you it already because but if when from across inside overhead
""")
_BUDGING = verbs("budge move give yield turn shift respond catch take")
_REFUSING = verbs("refuse fail")
_SAID_OF_DAYLIGHT = {*verbs("go fail die fall spill pool throw cast gleam"), *words("cold dead bright down")} - {"goes"}
_LOOSE = words("cold good fine bright silent quiet black flat warm hot clear smooth sound dark gone still wild")
"""Said of the weather, of looks or of quality as often as of a state."""
_LEAVING = verbs("leave keep have find see got")
_NOT_AN_OBJECT_OF = words("of from at for about with by to under beside near behind in into")


def read_states(passage: Passage, mention: Mention) -> Iterator[Claim]:
    if mention.kind == "light":
        yield from _light(passage, mention)
        return
    if mention.kind == "name":
        yield from _implied(passage, mention)
        yield from _inverted(passage, mention)
        yield from _likewise(passage, mention)
        yield from _attributes(passage, mention)
    if (
        mention.kind == "name"
        or passage.said[mention.start] == "its"
        and passage.said[mention.start - 1] not in g.STOPS
    ):
        yield from _signs(passage, mention)
    acted_on = list(_as_object(passage, mention))
    yield from acted_on or _Predicate(passage, mention).read()


def _cues_at(passage: Passage, mention: Mention, at: int) -> tuple[int, Sequence[Cue]]:
    known = mention.thing.cues
    end, cues = known.index.at(passage.said, at)
    if passage.said[mention.start] == "light" and passage.said[at] in _SAID_OF_DAYLIGHT:
        return at, ()
    if mention.kind == "part" and known.unlocked:
        return end, [cue for cue in cues if cue.fact == known.unlocked.fact]
    if not cues and known.unlocked and not known.opening and passage.said[at] in ("open", "opens", "ajar"):
        # What stands open is not locked, but to open it is not always to unlock it.
        return at + 1, (known.unlocked,)
    return end, cues


def _told(
    passage: Passage, mention: Mention, cue: Cue, span: tuple[int, int], mode: Mode, denied: bool
) -> Iterator[Claim]:
    negated = denied != cue.negated
    if mode == "change" and negated:
        mode = "state"
    claim = passage.claim(cue.fact, *span, cue.value, mode, negated)
    yield claim
    known, scene = mention.thing.cues, passage.scene
    if known.unlocked and cue.fact == known.opening and cue.value == "open" and not negated and mode != "failed":
        if "open" not in (scene.before[cue.fact], scene.after[cue.fact]):
            lock = known.unlocked
            yield replace(claim, fact=lock.fact, value=lock.value, mode="state", negated=lock.negated)


def _is_committed(passage: Passage, cue: Cue) -> bool:
    return any(new == cue.value for _, new in passage.scene.changes(cue.fact))


def _attributes(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """ "the unlit lamp" """
    if passage.said[mention.lead] == "no" or not g.NEGATIONS.isdisjoint(passage.before(mention.lead)):
        return
    for at in range(mention.lead + 1, mention.start):
        _, cues = _cues_at(passage, mention, at)
        for cue in cues:
            if passage.said[at] in (cue.value, "dark") or passage.said[at] not in _LOOSE:
                if cue.role == "describes" or cue.role == "doing" and cue.form == "ing":
                    yield from _told(passage, mention, cue, (mention.lead, mention.end - 1), "state", False)
                    break


def _light(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """As in "by the lamplight"."""
    is_there = passage.said[mention.lead] == "the" or passage.said[mention.lead - 1] in ("in", "by", *g.STOPS)
    if is_there and not _is_absent(passage, mention.lead, mention.end):
        for cue in mention.thing.cues.index.entries.get(("lit",), ())[:1]:
            yield from _told(passage, mention, cue, (mention.lead, mention.end - 1), "state", False)


def _is_absent(passage: Passage, start: int, end: int) -> bool:
    around = passage.before(start) + passage.said[end : end + 3]
    return any(word in g.NEGATIONS or word in _ABSENCE for word in around)


def _implied(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """One rummages only in what is open, and words appear only on a screen that is on."""
    said, known = passage.said, mention.thing.cues.index.entries
    before = passage.before(mention.lead)
    if len(before) < 2 or _is_absent(passage, mention.lead, mention.end):
        return
    cues: Sequence[Cue] = ()
    if before[-1] in ("in", "into", "through", "inside") and not _RUMMAGING.keys().isdisjoint(before[-3:]):
        cues = [cue for cue in known.get(("open",), ()) if cue.fact == mention.thing.cues.opening]
    elif before[-1] in ("on", "across", "down") and said[mention.end - 1] in _SCREENS and not _SHOWN.isdisjoint(before):
        cues = known.get(("lit",), ())
    for cue in cues[:1]:
        yield from _told(passage, mention, cue, (mention.lead - min(len(before), 4), mention.end - 1), "state", False)


def _likewise(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """As in "The sky is dark and so is the lamp"."""
    said = passage.said
    at = mention.lead - 4 - (said[mention.lead - 4] == ",")
    if said[mention.lead - 3 : mention.lead] == ["and", "so", "is"] and "not" not in passage.before(at):
        for cue in [cue for cue in _cues_at(passage, mention, at)[1] if cue.role == "describes"][:1]:
            yield from _told(passage, mention, cue, (at, mention.end - 1), "state", False)


def _inverted(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """As in "Down comes the shutter"."""
    particle, verb = passage.said[mention.lead - 2 : mention.lead]
    if particle in g.PARTICLES and verb in ("goes", "comes") and passage.said[mention.lead - 3] in g.BREAKS:
        for cue in mention.thing.cues.index.entries.get((particle,), ())[:1]:
            yield from _told(passage, mention, cue, (mention.lead - 2, mention.end - 1), "change", False)


def _signs(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """ "the lamp's glow", "the glow of the lamp" """
    said, found = passage.said, None
    if said[mention.end] == "'s" or said[mention.start] == "its":
        at = mention.end + (said[mention.end] == "'s")
        at += g.is_adjective(said[at]) + (g.is_adjective(said[at]) and g.is_adjective(said[at + 1]))
        found = at, (mention.lead, at)
    elif said[mention.lead - 1] in ("of", "from") and mention.lead < mention.start:
        at = mention.lead - 2 - (said[mention.lead - 2] in ("coming", "spilling"))
        found = at, (at, mention.end - 1)
    if not found:
        return
    at, span = found
    lacks = not {"no", "not"}.isdisjoint(said[at - 4 : at]) and said[at + 1] != "of"
    if said[span[1] + 1] in g.BE or _is_absent(passage, span[0], span[1] + 1) and not lacks:
        return
    for cue in mention.thing.cues.index.at(said, at)[1]:
        if cue.role == "sign":
            yield from _told(passage, mention, cue, span, "state", lacks and at < mention.lead)
            return


_RUMMAGING = verbs("rummage rifle dig root reach sift paw fish")
_SCREENS = words("screen monitor display terminal")
_SHOWN = words("words letters text cursor characters lines")
_ABSENCE = words("without gone miss missing lost last") | verbs("die fade fail vanish go").keys()


def _as_object(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """ "I unlock the drawer", "I switch on the lamp", "I pull open the drawer" """
    said, index = passage.said, mention.thing.cues.index
    if mention.kind == "unspoken" or said[mention.end] == "'s" and said[mention.end + 1] not in g.PARTS:
        return
    if _heads_a_compound(passage, mention) or mention.kind == "part" and said[mention.lead - 1] not in _RELEASING:
        return
    for verb in (mention.lead - 2, mention.lead - 1):
        end, cues = index.at(said, verb)
        changes = [cue for cue in cues if cue.role == "change" and end == mention.lead and said[verb] != "to"]
        if verb == mention.lead - 1 and not changes:
            # A particle may follow the object: "put the lamp out".
            changes = [c for c in index.entries.get((said[verb], said[mention.end]), ()) if c.role == "change"]
            # "Home" is where both a bolt and a drawer go.
            changes = [c for c in changes if c.fact == mention.thing.cues.opening] or changes
        elif not changes and said[verb] in g.FORCING:
            changes = [cue for cue in _cues_at(passage, mention, verb + 1)[1] if cue.role == "describes"]
            changes = [] if said[verb + 1] in g.PARTICLES and said[verb] not in _OPERATING else changes
        before = passage.before(verb)
        if not changes or before[-1:] and before[-1] in g.DETERMINERS | g.PREPOSITIONS and before[-1] != "that":
            continue
        if mention.lead == mention.start and mention.kind == "name" and not before and said[verb] == changes[0].value:
            continue
        if before[-1:] and before[-1] in g.BE and not said[verb].endswith("ing"):
            return
        if said[mention.end] in ("open", "shut", "closed") and _cues_at(passage, mention, mention.end)[1]:
            return
        denied = not g.NEGATIONS.isdisjoint(before)
        if denied and ("do" in before or "does" in before or "never" in before or "did" in before):
            yield passage.claim(changes[0].fact, verb, verb, None, "state")
            return
        for cue in {cue.fact: cue for cue in changes}.values():
            mode = passage.event_mode(cue.fact, cue.value, verb)
            yield from _told(passage, mention, cue, (verb, mention.end - 1), mode, denied)
        return


_RELEASING = verbs("release engage disengage retract withdraw fasten unfasten")
_OPERATING = verbs("switch turn flick flip click snap shut power haul wind crank winch roll pull hoist let put toggle")


def _heads_a_compound(passage: Passage, mention: Mention) -> bool:
    """In "I open the lamp oil", the lamp is only a modifier."""
    word = passage.said[mention.end]
    if mention.kind != "name" or word in g.FUNCTION_WORDS or word in g.PARTS or g.is_adverb(word):
        return False
    return word not in mention.thing.cues.index.lengths and not word.endswith("ing") and not g.is_adjective(word)


class _Predicate:
    """Walks rightwards from a mention, over the words that only link it to a description."""

    def __init__(self, passage: Passage, mention: Mention) -> None:
        self._passage = passage
        self._mention = mention
        before = passage.before(mention.lead)
        self._governor = before[-1] if before and mention.kind != "unspoken" else ""
        is_denied_verb = self._governor != "that" and not g.NEGATIONS.isdisjoint(before[-4:])
        self._denied = passage.said[mention.lead] in ("no", "neither") or is_denied_verb
        self._still = False
        self._event: int | None = mention.lead - 1 if self._governor in g.FORCING else None
        self._linked = mention.is_plural or passage.said[mention.start] == "its"
        self._described = False

    def read(self) -> Iterator[Claim]:
        passage, mention = self._passage, self._mention
        said, at = passage.said, mention.end
        if self._governor in _NOT_AN_OBJECT_OF - {"with"} and said[at] not in (",", ":", "which", "that", "—"):
            # In "the shade of the lamp is off", the verb is the shade's.
            if not (self._governor == "of" and said[mention.lead - 2] in g.PARTS):
                return
        while at < mention.end + _WINDOW:
            if failure := self._failure(at):
                yield from failure
                return
            end, cues = _cues_at(passage, mention, at)
            is_part = said[at] in g.PARTS and at <= mention.end + 1 and said[end] not in g.BREAKS | g.PREPOSITIONS
            is_part &= not g.is_adverb(said[end]) and (said[at - 1] == "'s" or said[end] in g.BE)
            is_part |= said[at] in g.PARTS and said[end] == ":"
            if cues and not is_part and (claims := list(self._describe(at, end, cues))):
                yield from claims
                self._described, self._denied, at = True, self._denied and said[end] in ("or", "nor"), end
            elif (following := self._step(at)) is None:
                return
            else:
                at = following

    def _step(self, at: int) -> int | None:
        said, mention = self._passage.said, self._mention
        word = said[at]
        if (word, said[at + 1]) in (("far", "from"), ("anything", "but"), ("nowhere", "near")):
            self._denied = True
            return at + 2
        if (
            word in ("on", "to")
            and said[at - 1] in ("keeps", "goes", "gone", "carries")
            and said[at + 1].endswith("ing")
        ):
            self._still = True
            return at + 1
        if word in g.NEGATIONS:
            self._denied = not (word == "not" and said[at + 1] in ("only", "just"))
            return at + 1
        self._still |= word in g.STILL
        if word in _LINKS or word in g.STAYING or word in g.STILL:
            self._linked = True
        elif word in g.BECOMING and mention.kind != "unspoken":
            self._event, self._linked = at, True
        elif word in (",", "and", "but", "then", "or", ")"):
            return self._next_conjunct(at)
        elif word in g.PARTS and at <= mention.end + 1 and mention.kind == "name" or g.is_adverb(word):
            pass
        elif word == "as" and said[at + 1] not in g.FUNCTION_WORDS:
            pass
        elif self._linked and (g.is_adjective(word) or looks_past(word) or word in ("stuck", "hanging")):
            pass
        elif word in g.PREPOSITIONS and at == mention.end and not self._governor and mention.kind == "name":
            return self._past_modifier(at)
        elif (
            word.endswith(("s", "ing")) and word not in g.FUNCTION_WORDS and said[at + 1] in ("open", "shut", "closed")
        ):
            self._linked = mention.kind != "unspoken"
            return at + 1 if self._linked else None
        elif (
            word.endswith("s")
            and (at == mention.end or said[at - 1] == ",")
            and not self._governor
            and (said[at + 1] in (",", "and", "to"))
        ):
            self._linked = True
            return at + 1 if mention.kind != "unspoken" else None
        else:
            return None
        return at + 1

    def _next_conjunct(self, at: int) -> int | None:
        said = self._passage.said
        if self._mention.kind == "unspoken" and not self._described:
            return None
        if at == self._mention.end and said[at] != ",":
            # "The lamp and the screen are both off"
            verb = next((end for end in range(at + 2, at + 6) if said[end] in ("are", "both")), None)
            is_shared = verb and not self._governor and g.BREAKS.isdisjoint(said[at + 1 : verb])
            return verb if is_shared and said[at] == "and" and g.SUBJECTS.isdisjoint(said[at:verb]) else None
        if (
            at == self._mention.end
            and not self._governor
            and said[at + 1] not in self._mention.thing.cues.index.lengths
        ):
            # An aside: "The drawer, regrettably, is locked".
            close = next((end for end in range(at + 2, at + 10) if said[end] in g.BREAKS), at)
            if said[close] == "," and said[close + 1] in g.PRESENT:
                return close + 1
        if at + 1 in self._passage.named and said[at + 1] not in self._mention.thing.cues.index.lengths:
            return None
        self._denied &= said[at] == "or"
        self._event = None
        self._governor = ""
        return at + 1

    def _past_modifier(self, at: int) -> int | None:
        """ "The lamp on the desk is lit" """
        said = self._passage.said
        for end in range(at + 2, at + 8):
            if said[end] in g.BREAKS or said[end] in g.SUBJECTS:
                break
            if (
                said[end] in g.PRESENT
                or said[end].endswith("s")
                and said[end] in self._mention.thing.cues.index.lengths
            ):
                return end
        return None

    def _describe(self, at: int, end: int, cues: Sequence[Cue]) -> Iterator[Claim]:
        seen = set()
        for cue in cues:
            if cue.fact not in seen and (mode := self._mode(at, end, cue)):
                seen.add(cue.fact)
                first = min(self._mention.lead, at if self._event is None else self._event)
                first = at if self._described else first
                yield from _told(self._passage, self._mention, cue, (first, end - 1), mode, self._denied)

    def _mode(self, at: int, end: int, cue: Cue) -> Mode | None:
        passage, mention = self._passage, self._mention
        said = passage.said
        following = said[end]
        has_object = following in g.DETERMINERS and following != "no" or following in ("me", "him", "them", "it", "us")
        standing: Mode = "still" if self._still or following in ("still", "yet") and not self._denied else "state"
        standing = "still" if cue.role == "doing" and following == "on" and said[end + 1] in g.BREAKS else standing
        if cue.role == "sign":
            return None
        if cue.role == "doing":
            if mention.kind == "unspoken" and not (self._still and following in g.BREAKS):
                return None
            is_over = cue.form == "past" and not passage.is_story or following in ("out", "down", "off", "to", "into")
            is_noun = cue.form == "base" and not self._denied and not mention.thing.name[-1].endswith("s")
            return None if is_over or is_noun or self._event and said[self._event] in g.FORCING else standing
        if cue.role == "change":
            is_passive = cue.form == "past" and self._linked
            if has_object or mention.kind == "unspoken" or self._governor and not is_passive and said[at] != "to":
                if self._governor not in ("as", "that") and self._governor not in g.FILLERS:
                    return None
            if has_object or cue.form == "base" and not self._denied and not mention.thing.name[-1].endswith("s"):
                return None
            if following in ("to", "in", "into", "on", "from") and said[at].startswith(
                ("fail", "drop", "fall", "catch")
            ):
                return None
            return passage.event_mode(cue.fact, cue.value, at)
        if not self._ends_description(at, end, cue):
            return None
        if self._event is not None and not self._still:
            return passage.event_mode(cue.fact, cue.value, self._event)
        if standing == "state" and following == "now" and _is_committed(passage, cue) and not self._denied:
            return "change"
        return standing

    def _ends_description(self, at: int, end: int, cue: Cue) -> bool:
        """Tells "the lamp is on" from "the lamp is on the desk"."""
        passage, mention = self._passage, self._mention
        said = passage.said
        word, following = said[at], said[end]
        closes = following in _AFTER_PARTICLE or g.is_adverb(following) or end in passage.named and not self._linked
        if word in _LOOSE and word != cue.value and end == at + 1:
            is_weather = mention.kind != "name" and (word not in ("dark", "black") or self._event is not None)
            if is_weather or following not in g.BREAKS and following not in ("now", "again", "still", "too"):
                return False
        if mention.kind == "unspoken":
            if said[mention.start - 1] in g.JOINERS or said[mention.start - 1] == g.MUTED:
                return False
            is_plain = word == cue.value or word in ("shut", "lit")
            return is_plain and (following in g.BREAKS or g.is_adverb(following)) and following not in (":", "as")
        if word in g.PARTICLES and end == at + 1:
            is_duration = following in ("all", "the", "this") and said[end + 1] in ("night", "day", "whole", "time")
            is_bare_object = bool(self._governor) and not self._linked
            if is_bare_object and self._governor not in _OPERATING and self._governor not in _LEAVING:
                return self._governor in g.FILLERS | {"with"} and closes
            if word in ("up", "down", "out") and following in ("there", "here", "in", "into", "at", "by", "to", "back"):
                if self._event is not None and following in ("in", "at", "into"):
                    return True
                return word == cue.value and following not in ("there", "here", "to", "into")
            return closes or is_duration
        if (
            word != cue.value
            and self._governor
            and not self._linked
            and self._event is None
            and word not in ("shut", "open")
        ):
            return self._governor in _LEAVING or self._governor == "with"
        return closes or following in g.FUNCTION_WORDS or self._linked or following.endswith("ing")

    def _moving_facts(self) -> list[str]:
        """What "it will not budge" denies: a drawer can be unlocked and still stick."""
        thing, said = self._mention.thing, self._passage.said
        is_lock = self._mention.kind == "part" or not g.PARTS.isdisjoint(
            said[self._mention.end : self._mention.end + 2]
        )
        if thing.cues.unlocked and is_lock:
            return [thing.cues.unlocked.fact]
        return [thing.cues.opening] if thing.cues.opening else list(thing.states)

    def _failure(self, at: int) -> list[Claim]:
        """ "will not budge", "refuses to open": read in the unmuted words, since "will" mutes them."""
        passage, mention = self._passage, self._mention
        word, following, verb = passage.words[at : at + 3]
        if word == "holds" and mention.kind == "part" and (following in g.BREAKS or following in ("fast", "firm")):
            return [passage.claim(fact, mention.lead, at, None, "failed") for fact in self._moving_facts()]
        refuses = (
            word in ("will", "would", "does", "did") and following == "not" or word in _REFUSING and following == "to"
        )
        if not refuses or self._governor and self._governor not in g.FILLERS or passage.words[at + 3] in _CONDITIONAL:
            return []
        known = mention.thing.cues
        end, cues = known.index.at(passage.words, at + 2 + (verb in ("come", "go", "turn", "switch", "stay")))
        aims = {cue.fact: cue.value for cue in cues if not cue.negated and cue.role != "sign" and verb != "stay"}
        if not aims and (verb in _BUDGING or verb == "open"):
            aims = dict.fromkeys(self._moving_facts())
        if passage.words[max(end, at + 3)] in _CONDITIONAL | g.DETERMINERS:
            return []
        return [
            passage.claim(fact, mention.lead, max(end - 1, at + 2), value, "failed")
            for fact, value in aims.items()
            if value is not None or passage.scene.before[fact] != passage.scene.after[fact]
        ]


_CONDITIONAL = words("until unless if without itself by")
