"""Reads where a thing or a person is, and who holds what."""

from collections.abc import Iterator

from ...claims import Claim, Mode
from . import grammar as g
from .inflection import looks_past, verbs, words
from .mentions import Mention
from .passage import Passage
from .vocabulary import Place, Thing

_WINDOW = 14
_INSIDE = words("in into inside within")
_ON_TOP = words("on onto upon atop across along")
_NEAR = words("at by beside near against behind next")
_ARRIVING = words("into onto to")
_FITTING = {
    "in": _INSIDE | words("at"),
    "inside": _INSIDE,
    "on": _ON_TOP,
    "at": _NEAR | _INSIDE,
    "by": _NEAR,
    "beside": _NEAR,
    "near": _NEAR,
    "under": words("under beneath underneath below"),
}
_LOCATIVES = _INSIDE | _ON_TOP | _NEAR | _ARRIVING | _FITTING["under"] | words("outside over above down up")
_REGIONS = words("middle back bottom top edge corner end centre center side front dimness dark gloom depths rear")
_PERSONAL = words("""
    hand hands palm fist fingers grip grasp pocket pockets belt neck knuckles lap arm arms shoulder sleeve glove
    coat jacket possession teeth wrist hip person
""")
_NOT_THERE = words("due needed wanted expected belongs belong happiest best better happier safer missed")
_WEATHER = words("cold warm hot dark quiet wet windy cool freezing chilly lonely nice")
_SETTING_DOWN = verbs("put place set lay drop toss throw return stow stash dump plonk slip")
_RAISING = verbs("raise lift bring press put")
_FACE = words("eye eyes ear face lips nose light")
_GIVING = verbs("hand pass give toss throw lend")


def read_places(passage: Passage, mention: Mention) -> Iterator[Claim]:
    if mention.thing.is_person:
        return _whereabouts(passage, mention)
    return _position(passage, mention)


def _place_at(passage: Passage, thing: Thing, at: int, anyhow: bool = False) -> tuple[Place, int] | None:
    """The place that the preposition at `at` leads to, and its last word."""
    said, preposition = passage.said, passage.said[at]
    if said[at + 1] in ("a", "an", "another"):
        return None
    for noun in range(at + 1, at + 8):
        end, places = thing.places.at(said, noun)
        if places and said[noun - 1] not in g.ELSEWHERE:
            if not _ends_noun_phrase(passage, end):
                return None
            fitting = [
                place
                for place in places
                if anyhow or preposition in ("to", place.preposition) or preposition in _FITTING.get(place.preposition, ())
                or thing.is_person and preposition in _INSIDE | _ON_TOP and place.preposition in ("in", "on")
            ]  # fmt: skip
            return (fitting[0], end - 1) if len(fitting) == 1 else None
        word = said[noun]
        is_region = word in _REGIONS or word == "of" and said[noun - 1] in _REGIONS
        if not (word in g.DEFINITE or is_region or g.is_adjective(word) or word == "'s" or noun in passage.people):
            if noun not in passage.named and word != "to" or word == "to" and preposition not in ("on", "next"):
                return None
    return None


def _ends_noun_phrase(passage: Passage, at: int) -> bool:
    """ "at the garage door" is not in the garage."""
    word, following = passage.said[at : at + 2]
    return word not in _OUTER_PARTS and word != "'s" and (word != "of" or following == "the")


_OUTER_PARTS = words("""
    door doors doorway window windows wall roof gate lock key light lamp drawer stairs steps ladder hatch handle
    fence entrance
""")


def _holder_at(passage: Passage, thing: Thing, at: int) -> tuple[Place, int] | None:
    """ "in my hand", "with Ada", "held by Ada" """
    said = passage.said
    person, last = passage.people.get(at + 1), at + 1
    if (
        said[at] == "with"
        or said[at] == "by"
        and said[at - 1] in ("held", "carried")
        or said[at : at + 2] == ["on", "me"]
    ):
        if person in thing.holders and said[last] not in g.POSSESSIVES and said[last + 1] != "'s":
            return thing.holders[person], last
    if said[at] not in _LOCATIVES and said[at] not in ("round", "around", "between", "over", "through"):
        return None
    if said[last] in ("hand", "pocket", "one", "both"):
        person = passage.doer(at)
    elif said[last] not in g.POSSESSIVES and said[last + 1] != "'s":
        return None
    for noun in range(last, last + 4):
        if said[noun] in _PERSONAL and said[noun + 1] not in _PERSONAL:
            is_stowed = (
                said[noun] in ("pocket", "pockets", "coat", "jacket", "hip") and ("pocket",) in thing.places.entries
            )
            if is_stowed or said[at] in _NEAR - {"against"}:
                return None
            return (thing.holders[person], noun) if person in thing.holders else None
        if noun > last and said[noun] in g.FUNCTION_WORDS and said[noun] != "'s":
            break
    return None


def _label(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """A status line: "KEY: DESK"."""
    said, thing = passage.said, mention.thing
    at = mention.end + (said[mention.end] in ("location", "position"))
    if said[at] in (":", "=", "—") and mention.kind == "name":
        found = _place_at(passage, thing, at, anyhow=True)
        if not found and passage.people.get(at + 1) in thing.holders and said[at + 1] not in g.FUNCTION_WORDS:
            found = thing.holders[passage.people[at + 1]], at + 1
        if found and said[found[1] + 1] in g.BREAKS:
            yield passage.claim(found[0].fact, mention.lead, found[1], found[0].value, "state")


def _position(passage: Passage, mention: Mention) -> Iterator[Claim]:
    said, thing = passage.said, mention.thing
    if (
        mention.kind == "unspoken"
        and said[mention.start] not in _LOCATIVES | g.STILL
        or said[mention.start] == "its"
        and (said[mention.end] not in _LOCATIVES and said[mention.end] not in g.ADVERBS and said[mention.end] != "not")
    ):
        return
    if mention.kind == "unspoken" and said[mention.start - 1] not in g.STOPS:
        return
    yield from _label(passage, mention)
    if given := list(_handed_over(passage, mention)) or list(_found_at(passage, mention)):
        yield from given
        return
    before = [word for word in passage.before(mention.lead) if word not in g.FILLERS or word == "no"]
    verb = mention.lead - 1 - (said[mention.lead - 1] in ("up", "out", "down", "back"))
    governor = said[verb] if before and mention.kind != "unspoken" else ""
    denied = said[mention.lead] == "no" or not g.NEGATIONS.isdisjoint(before)
    still = not g.STILL.isdisjoint(passage.before(mention.lead))
    event = verb if governor in g.PUTTING else None
    if said[mention.end] in ("ring", "hole", "chain", "case", "charger"):
        return
    for at in range(mention.end, mention.end + _WINDOW):
        word = said[at]
        if word in _LOCATIVES or word in ("with", "round", "around", "between"):
            found = _place_at(passage, thing, at) or _holder_at(passage, thing, at)
            if found and mention.kind == "unspoken" and said[found[1] + 1] not in g.BREAKS:
                return
            if found and not (word == "to" and event is None) and not (governor == "for"):
                place, last = found
                is_source = governor in g.TAKING and word not in _ARRIVING and place.preposition != "with"
                if is_source:
                    break
                mode: Mode = "still" if still or said[last + 1] in ("still", "yet") else "state"
                is_put = word in _ARRIVING or place.preposition != "with" and said[event or at] in _SETTING_DOWN
                is_committed = any(new == place.value for _, new in passage.scene.changes(place.fact))
                if (
                    event is not None
                    and not denied
                    and not still
                    and (is_committed or is_put and place.preposition != "with")
                ):
                    mode = passage.event_mode(place.fact, place.value, event)
                first = verb if event == verb else mention.lead
                yield passage.claim(place.fact, first, last, place.value, mode, denied)
                return
        if word in g.NEGATIONS:
            denied = True
        elif word in g.STILL:
            still = True
        elif (
            word in _NOT_THERE or word in _WEATHER and mention.kind == "pronoun" and said[at + 1] in ("on", "out", "up")
        ):
            return
        elif word == "from" and said[at - 1] in ("hangs", "dangles", "hanging", "dangling"):
            if found := _place_at(passage, thing, at, anyhow=True):
                yield passage.claim(found[0].fact, mention.lead, found[1], found[0].value, "state", denied)
            return
        elif word in g.MOVING and word != "back" and not governor:
            event = at
        elif word == "where" and said[at + 1] == "it" or word == "it" and said[at - 1] == "where":
            continue
        elif word in (",", ":", "—", "(", "="):
            following = said[at + 1]
            if not (following in _LOCATIVES or following in g.ADVERBS or following in ("which", "held", "lying")):
                break
            if governor and following != "which" and at > mention.end:
                break
        elif (
            word in g.BREAKS or word in g.SUBJECTS or word in ("from", "off", "of", "for", "where", "toward", "towards")
        ):
            break
        elif (
            word in g.DETERMINERS
            and said[at - 1] not in g.PREPOSITIONS
            or at in passage.named
            and said[at - 1] != "the"
        ):
            break
    if mention.kind != "unspoken" and governor:
        yield from _handling(passage, mention, verb, denied, still)


def _handed_over(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """As in "I hand Ada the key" and "I pass it to Ada"."""
    said = passage.said
    to = mention.end + (said[mention.end] in ("back", "over"))
    if said[mention.lead - 1] in _GIVING and said[to] == "to" and said[to + 2] != "'s":
        verb, taker, last = mention.lead - 1, to + 1, to + 1
    elif said[mention.lead - 2] in _GIVING and mention.lead < mention.start:
        verb, taker, last = mention.lead - 2, mention.lead - 1, mention.end - 1
    else:
        return
    place = mention.thing.holders.get(passage.people.get(taker, ""))
    if place and said[taker] not in ("my", "your", "his") and g.NEGATIONS.isdisjoint(passage.before(verb)):
        yield passage.claim(place.fact, verb, last, place.value, passage.event_mode(place.fact, place.value, verb))


def _found_at(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """As in "On the desk lies the key"."""
    verb = mention.lead - 1
    if mention.kind == "name" and passage.said[verb] in ("is", "lies", "sits", "rests", "hangs", "stands"):
        start = passage.clause_start(verb - 1 - (passage.said[verb - 1] == ","))
        found = _place_at(passage, mention.thing, start) if passage.said[start] in _LOCATIVES else None
        if found and passage.said[mention.lead] != "no":
            yield passage.claim(found[0].fact, start, mention.end - 1, found[0].value, "state")


def _handling(passage: Passage, mention: Mention, verb: int, denied: bool, still: bool) -> Iterator[Claim]:
    """ "I take the key", "she still has it" """
    said, thing = passage.said, mention.thing
    word, following = said[verb], said[mention.end]
    if following == "'s" or said[verb - 1] in g.DETERMINERS or mention.is_plural:
        return
    doer = passage.doer(verb)
    place = thing.holders.get(doer or "")
    # Whoever raises it to their face is holding it.
    is_raised = word in _RAISING and following == "to" and not _FACE.isdisjoint(said[mention.end : mention.end + 4])
    pockets = thing.places.entries.get(("pocket",))
    comes_out = word in g.FORCING and (following in ("out", "from", "free") or said[verb + 1] == "out")
    if word.startswith("pocket") and pockets:
        place = pockets[0]
    if not place:
        return
    mode: Mode = "still" if still else "state"
    if is_raised:
        mode = "state"
    elif word in g.TAKING or comes_out:
        is_idiom = (
            mention.kind == "pronoun"
            and word.startswith(("take", "took", "catch"))
            and following not in (g.BREAKS | {"out", "from"})
        )
        if is_idiom:
            return
        mode = "state" if denied else passage.event_mode(place.fact, place.value, verb)
    elif word not in g.HOLDING and not (word.startswith("turn") and following == "over"):
        return
    elif word in ("have", "has", "got", "having") and (
        pockets or mention.kind == "pronoun" and following not in g.BREAKS
    ):
        return
    elif looks_past(word) and word != "got" and not passage.is_story:
        return
    yield passage.claim(place.fact, verb, mention.end - 1, place.value, mode, denied)


def _whereabouts(passage: Passage, mention: Mention) -> Iterator[Claim]:
    said, thing = passage.said, mention.thing
    if mention.kind != "unspoken":
        yield from _label(passage, mention)
        yield from _fronted(passage, mention)
        if said[mention.lead - 1] in g.PREPOSITIONS and said[mention.end] != ",":
            return
    denied = still = blocked = False
    event = None
    for at in range(mention.end, mention.end + _WINDOW + 6):
        word = said[at]
        if not blocked and (word in _LOCATIVES or word == "the" and said[at - 1] in _ENTERING):
            found = _place_at(passage, thing, at - (word == "the"), anyhow=word == "the")
            arrives = word in _ARRIVING or word == "the"
            if found and (event is not None or word not in ("to", "into")):
                place, last = found
                if event is not None and (said[event].startswith("head") or said[event] == "going"):
                    return
                mode: Mode = "still" if still or said[last + 1] == "still" else "state"
                if arrives and event is not None and not denied:
                    mode = passage.event_mode(place.fact, place.value, event)
                elif event is not None and looks_past(said[event]) and not passage.is_story:
                    return
                yield passage.claim(place.fact, mention.lead, last, place.value, mode, denied)
                denied = False
        if word in g.NEGATIONS:
            denied = True
        elif word in g.STILL:
            still = True
        elif word in ("and", "then", ",", "but"):
            following = said[at + 1]
            is_verb = (
                following in g.MOVING or following in g.STAYING or following in _LOCATIVES or following in g.ADVERBS
            )
            if not is_verb and following not in ("then", "and", "who") or blocked and following in _LOCATIVES:
                return
            denied = blocked = False
        elif word == "'s" and not (
            said[at + 1] in g.FUNCTION_WORDS or said[at + 1] in g.ADVERBS or said[at + 1].endswith("ing")
        ):
            return
        elif word in g.BREAKS and word != ":" or word in g.SUBJECTS - {"it"} or word in ("that", "where", "which"):
            return
        elif word in _NOT_THERE:
            return
        elif word in g.ATTENDING or word in ("toward", "towards", "for", "of", "about") or word in g.PRONOUNS:
            blocked |= word != "of" or said[at - 1] not in _REGIONS | {"out"}
        elif word in g.MOVING and word != "back" or word in _ENTERING:
            event = at
        elif (word in g.DETERMINERS or at in passage.named) and said[at - 1] not in g.PREPOSITIONS | g.DETERMINERS:
            blocked |= said[at + 1] != "way"
        elif word in g.PRESENT and at > mention.end + 3:
            blocked = True


_ENTERING = verbs("enter reach")


def _fronted(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """ "In the yard, she waits", "the yard, where she stands" """
    said, thing = passage.said, mention.thing
    last = mention.lead - 1
    is_relative = said[last] == "where" and (said[mention.end] in g.STAYING or said[mention.end] in ("is", "am"))
    last -= is_relative
    last -= said[last] == ","
    if said[last] not in passage.vocabulary.place_words or said[mention.end] in ("'s", g.MUTED):
        return
    start = passage.clause_start(last)
    for at in range(last - 1, start - 1, -1) if is_relative else (start, start + 1):
        if said[at] in _LOCATIVES - _ARRIVING or said[at] == "from" and said[mention.end] in g.ATTENDING:
            found = _place_at(passage, thing, at, anyhow=is_relative or said[at] == "from")
            if found and found[1] == last and (is_relative or at == start or said[start] in g.PARTICLES):
                yield passage.claim(found[0].fact, at, mention.end - 1, found[0].value, "state")
                return


def read_unspoken_speaker(passage: Passage) -> Iterator[Claim]:
    """Notes and chat leave out "I": "Still in the yard.", "*walks into the hall*", "LOCATION: yard"."""
    said, vocabulary = passage.said, passage.vocabulary
    walkers = vocabulary.walkers
    speaker = vocabulary.things.get(tuple((passage.speaker or "").split()))
    if not walkers:
        return
    for at in range(1, len(said) - 1):
        word = said[at]
        if said[at - 1] not in g.STOPS and said[at - 1] not in "*|" or word in g.BREAKS:
            continue
        if word in ("location", "position") and (thing := speaker or (walkers[0] if len(walkers) == 1 else None)):
            yield from _label(passage, Mention(thing, at, at, at + 1))
        elif speaker and speaker.places.entries:
            is_verb = (word in g.MOVING or word in g.STAYING) and word not in g.ATTENDING
            if is_verb or word in _LOCATIVES or word in ("still", "out", "now", "not", "am", "currently"):
                for claim in _whereabouts(passage, Mention(speaker, at, at, at, "unspoken")):
                    if is_verb or not _has_finite_verb(passage, at):
                        yield claim


def _has_finite_verb(passage: Passage, start: int) -> bool:
    """In "In the yard, a dog barks", the place is the dog's."""
    for at in range(start + 1, start + _WINDOW):
        word = passage.words[at]
        if word in g.STOPS:
            return False
        if word in g.PRESENT or word in g.DETERMINERS and passage.words[at - 1] not in g.PREPOSITIONS:
            return True
    return True
