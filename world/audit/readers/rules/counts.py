"""Reads how many of a thing there are, and by how many that changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...claims import Claim
from . import grammar as g
from .inflection import looks_past, singular, verbs, words
from .mentions import Mention
from .passage import Passage
from .tokens import PADDING
from .vocabulary import Thing

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 20 + 10 * n for n, w in enumerate(_TENS.split())}
_NUMBER_NOUNS = {
    "single": 1,
    "solitary": 1,
    "lone": 1,
    "sole": 1,
    "couple": 2,
    "pair": 2,
    "both": 2,
    "trio": 3,
    "dozen": 12,
}
_NONE = words("no none nil")
_HEDGES = words("""
    just only exactly precisely about around roughly like all the our my your his her their a an those these still
    now already barely merely mere good whole full even also currently some remaining last very apparently of
""")
_MEASURES = words("unit can tin bottle jar bag sack box barrel cask litre liter gallon drop piece dose load canister")
_PRICING = (
    verbs("cost need require want charge demand price budget allow afford").keys()
    | words("per each every apiece capacity minimum maximum max min most least limit enough worth rated room up_to")
)  # fmt: skip
_STOCK = words("left remaining remain remains total altogether spare available")
_HAVING = (
    g.BE
    | words("have has got having with at leaves leaving us me you makes")
    | verbs(
        "hold contain show read say count stand sit lie remain see carry register report indicate make yield"
    ).keys()
)
_OWNING = words("has have got carries is")
_OURS = _STOCK | words("""
    we i you it that which this so ours mine inventory status stock stores supplies report count tally level now
    today tonight reserve reserves summary update reading gauge generator rack shelf box bag basket crate store
    pantry locker cupboard fridge camera phone roll pile answer number score
""")
_SPENDING = verbs("""
    burn use spend drink eat swallow consume lose crack drain sell give feed waste gulp break drop down quaff
    fire throw toss slit open empty pop smash spill inject administer devour
""")
_GAINING = verbs("add gain pour buy collect gather bring bake receive brew")
_FALLING = verbs("drop fall sink dip slip dwindle tick")
_RISING = verbs("rise climb jump creep swing go")
_GAUGES = words("gauge needle meter dial counter count tally level")
_EMPTY = words("empty dry gone exhausted spent finished depleted drained")
_NOT_STOCK = words("upstairs downstairs poorer richer fewer less lighter added short")

_LOOKING_BACK = 40


@dataclass(frozen=True, slots=True)
class _Amount:
    value: int
    start: int
    end: int


def read_counts(passage: Passage) -> Iterator[Claim]:
    if not passage.vocabulary.counts:
        return
    said = passage.said
    named = {m.start: m for m in passage.mentions if m.thing.count and m.kind == "name"}
    is_priced = not _PRICING.isdisjoint(passage.words) or "takes" in passage.words
    latest: Mention | None = None
    at = PADDING
    while at < len(said) - PADDING:
        if mention := named.get(at):
            latest = mention
            yield from _described(passage, mention)
        if not (amount := _amount_at(said, at)):
            at += 1
            continue
        counted = _counted(passage, named, amount)
        recent = latest if latest and at - latest.end < _LOOKING_BACK else None
        if not _is_price(passage, amount, counted.end if counted else amount.end):
            if counted:
                yield from _quantity(passage, counted.thing, amount, counted.end, is_priced)
            else:
                yield from _bare_number(passage, recent, amount)
        at = amount.end


def _amount_at(said: list[str], at: int) -> _Amount | None:
    word, following = said[at], said[at + 1]
    if word.removeprefix("-").isdecimal():
        return _Amount(int(word), at, at + 1) if len(word) < 19 else None
    if word == "half" and "dozen" in said[at + 1 : at + 3]:
        return _Amount(6, at, said.index("dozen", at) + 1)
    if word in _NUMBERS:
        value, end = _NUMBERS[word], at + 1
        if following in ("hundred", "dozen"):
            value, end = value * (100 if following == "hundred" else 12), end + 1
            rest = end + (said[end] == "and")
            if (
                said[rest] in _NUMBERS
                and said[rest + 1] not in ("hundred", "dozen")
                and (tail := _amount_at(said, rest))
            ):
                return _Amount(value + tail.value, at, tail.end)
        elif value >= 20 and 0 < _NUMBERS.get(following, 0) < 10:
            value, end = value + _NUMBERS[following], end + 1
        return _Amount(value, at, end)
    if word in _NUMBER_NOUNS:
        return _Amount(_NUMBER_NOUNS[word], at, at + 1)
    if word in _NONE or word == "any":
        return _Amount(0, at, at + 1)
    if word in ("last", "final") and following not in _NUMBERS and not following.isdecimal():
        return _Amount(1, at, at + 1)
    return _Amount(1, at, at + 1) if word in ("another", "a", "an") and following not in _NUMBER_NOUNS else None


def _counted(passage: Passage, named: dict[int, Mention], amount: _Amount) -> Mention | None:
    """The mention that the number counts, through to the end of "three units of fuel"."""
    said = passage.said
    for at in range(amount.end, amount.end + 4):
        if mention := named.get(at):
            end = mention.end
            if said[end] == "of":
                whole = named.get(end + 1 + (said[end + 1] in g.DEFINITE or g.is_adjective(said[end + 1])))
                return replace(mention, end=whole.end) if whole and whole.thing is mention.thing else None
            is_unit = said[at] not in ("tank", "gauge")
            return mention if is_unit and said[end] != "'s" else None
        word = said[at]
        is_measure = singular(word) in _MEASURES and said[at + 1] == "of"
        if not (is_measure or g.is_adjective(word) or word in ("of", "more", "spare", "remaining", "the")):
            break
        if word == "the" and said[amount.start] != "last":
            break
    return None


def _is_price(passage: Passage, amount: _Amount, end: int) -> bool:
    said = passage.words
    start = passage.clause_start(amount.start)
    start = passage.clause_start(start - 1) if said[start - 1] in ":=" else start
    after = said[end : end + 3]
    after = after[: next((n for n, word in enumerate(after) if word in g.BREAKS), 3)]
    is_purpose = after[:1] == ["for"] or after[:1] == ["to"] and after[1:2] not in (["spare"], ["our"], ["my"])
    is_rate = after[:1] in (["a"], ["an"]) or after[:2] == ["is", "what"] or after[:1] == ["or"]
    is_bound = said[amount.start - 1] in ("than", "or", "under", "over", "of") and said[amount.start - 2] != "total"
    is_bound &= said[amount.start] not in ("a", "an", "any")
    return is_purpose or is_rate or is_bound or not _PRICING.isdisjoint(said[start : amount.start] + after)


def _governor(passage: Passage, amount: _Amount) -> int:
    at = amount.start - 1
    while passage.said[at] in _HEDGES and at > amount.start - 5:
        at -= 1
    return at


def _standing(passage: Passage, thing: Thing, first: int, last: int, value: int, negated: bool = False) -> Claim:
    assert thing.count
    still = not g.STILL.isdisjoint(
        set(passage.before(first)) | set(passage.said[first : last + 2]) - {"remaining", "remain", "remains"}
    )
    return passage.claim(thing.count, first, last, value, "still" if still else "state", negated)


def _quantity(passage: Passage, thing: Thing, amount: _Amount, end: int, is_priced: bool) -> Iterator[Claim]:
    """ "we have three logs", "I burn another log" """
    said, fact = passage.said, thing.count
    assert fact
    at = _governor(passage, amount)
    verb = at - 1 if said[at] in ("in", "up", "out", "off", "down", "back", "through") else at
    word, governor, following = said[amount.start].replace("final", "last"), said[at], said[end]
    before = passage.before(amount.start)
    denied = any(word in ("not", "never", "without") for word in before)
    is_more = word == "another" or "more" in said[amount.end : end + 1] and amount.value > 0
    if word == "any" or denied:
        is_none = word in ("any", "a", "an", "single", "one") and denied and "do" not in before[-1:]
        if is_none and (governor in _HAVING or governor in thing.tally or governor == "not") and following != "of":
            if not (thing.tally and passage.scene.changes(fact)):
                yield _standing(passage, thing, at, end - 1, 0)
        return
    if word == "last" and (said[end - 1].endswith("s") or "the" in said[amount.end : end]):
        return
    adds = said[verb] in thing.tally or bool(thing.tally) and said[verb].startswith("snap") or said[verb] in _GAINING
    if governor == "to" and said[at - 1] in {"down", "up", *_FALLING, *_RISING}:
        yield _reached(passage, thing, at - 1, end - 1, amount.value)
    elif governor == "by" and (said[at - 1] in _FALLING or said[at - 1] in _RISING):
        delta = amount.value if said[at - 1] in _RISING else -amount.value
        yield Claim(fact, *passage.span(at - 1, end - 1), mode="change", delta=delta)
    elif (adds or said[verb] in _SPENDING) and word != "no":
        yield from _moved(passage, thing, verb, amount, end, adds, is_more)
    elif is_more and (following in thing.tally or following in _EMPTY):
        if governor in g.BREAKS or governor in g.FILLERS:
            delta = amount.value if thing.tally else -amount.value
            yield Claim(fact, *passage.span(amount.start, end), mode="change", delta=delta)
    elif is_more or word in ("a", "an"):
        return
    elif word == "last":
        is_gone = any(word in _EMPTY or word in g.BECOMING for word in said[end : end + 3])
        if (
            not is_gone
            and not passage.scene.changes(fact)
            and not thing.tally
            and (governor in _HAVING or governor in ("on", "to"))
        ):
            yield _standing(passage, thing, amount.start - 1, end - 1, 1)
    elif _is_stock(passage, thing, at, end, is_priced):
        is_elsewhere = following in g.PREPOSITIONS and following != "at" and said[end + 2] not in thing.units | _OURS
        if not (word == "no" and (is_elsewhere or following in ("here", "goes"))):
            yield _standing(passage, thing, amount.start, end - 1, amount.value)


def _is_stock(passage: Passage, thing: Thing, governor: int, end: int, is_priced: bool) -> bool:
    said = passage.said
    word, following = said[governor], said[end]
    if following in _NOT_STOCK or passage.words[end] in ("would", "could", "was", "were") and not passage.is_story:
        return False
    if following in ("is", "are") and said[end + 1] in ("a", "all", "what", "the", "enough"):
        return said[end + 1 : end + 4] in (["all", "we", "have"], ["all", "there", "is"], ["all", "i", "have"])
    if following in _STOCK or following in thing.tally or said[end : end + 2] == ["so", "far"]:
        return True
    if word in _OWNING or word == ":":
        return _is_ours(passage, thing, governor) and not (
            is_priced and word in ("is", ":") and said[governor - 1] not in thing.units
        )
    if word in g.BREAKS or word in g.FILLERS:
        if following in _SPENDING and following != "down" or following in g.MOVING or following in _EMPTY:
            return False
        is_verb = following.endswith("s") or looks_past(following)
        if is_verb and following not in g.FUNCTION_WORDS and following not in g.STAYING:
            return False
        # A tally is not kept in a place, so "photos on the wall" are other photos.
        if thing.tally and following in ("on", "in") and said[end + 1] == "the":
            return False
        is_label = word in ":=—," and passage.said[governor - 1] not in thing.units and is_priced
        return not is_label and not (is_priced and word in ("and", g.MUTED))
    if word == "with" and said[governor - 1] not in g.BREAKS and looks_past(said[governor - 1]):
        return False
    if word in ("is", "are") and "full" in passage.before(governor):
        return False
    if word in ("holds", "hold") and passage.before(governor)[:1] in (["a"], ["an"]):
        return False
    if word in ("is", "are") and is_priced and said[governor - 1] in ("it", "that"):
        return False
    if word in ("holds", "hold") and passage.said[governor + 1].isalnum():
        # A number that is the most it can hold is its capacity.
        amount = _amount_at(said, governor + 1)
        return not amount or amount.value != thing.facts[thing.count or ""].max or "now" in said[end : end + 2]
    return word in _HAVING or word in thing.tally or word in ("on", "over") and said[governor + 1] in g.DEFINITE


def _is_ours(passage: Passage, thing: Thing, verb: int) -> bool:
    """Whether what has the amount, or labels it, is one of us or our store, and not a rival or a price."""
    said = passage.said
    start = passage.clause_start(verb)
    subject = [at for at in range(start, verb) if said[at] not in g.AUXILIARIES and not g.is_adverb(said[at])]
    if (
        not subject
        or "there" in said[start:verb]
        or said[verb] == ":"
        and (len(subject) > 2 or said[verb - 1].isdigit())
    ):
        return True
    word = said[subject[-1]]
    return (
        word in _OURS
        or word in thing.units
        or word in thing.name
        or subject[-1] in passage.people
        or word in thing.tally
    )


def _moved(
    passage: Passage, thing: Thing, verb: int, amount: _Amount, end: int, adds: bool, is_more: bool
) -> Iterator[Claim]:
    fact, word = thing.count or "", passage.said[verb]
    delta = amount.value if adds else -amount.value
    change = Claim(fact, *passage.span(verb, end - 1), mode="change", delta=delta)
    committed = passage.scene.changes(fact)
    if any(map(change.tells_of, committed)):
        yield change
    elif looks_past(word) and not passage.is_story or word == "taken":
        if word in thing.tally and not is_more and passage.said[amount.start] not in ("a", "an", "last"):
            yield _standing(passage, thing, verb, end - 1, amount.value)
    elif not word.endswith("ing") and not _is_rate(passage, verb):
        # Whether pouring adds or spends depends on where it goes, so any committed change of that size will do.
        if not any(map(replace(change, delta=-delta).tells_of, committed)):
            yield change


def _is_rate(passage: Passage, verb: int) -> bool:
    """ "The pump uses one cask" tells what it costs, where "Ada uses one cask" tells what happens."""
    word, before = passage.said[verb], passage.before(verb)
    if (
        before[:1] in (["a"], ["an"], ["it"])
        or before[-1:]
        and before[-1] in g.DETERMINERS
        or before[-1:]
        and g.is_adjective(before[-1])
    ):
        return True
    return word in ("uses", "consumes", "burns", "eats", "drinks") and verb - 1 not in passage.people


def _reached(passage: Passage, thing: Thing, verb: int, last: int, value: int) -> Claim:
    claim = passage.claim(thing.count or "", verb, last, value, "change")
    is_event = passage.said[verb].endswith("s") or any(map(claim.tells_of, passage.scene.changes(claim.fact)))
    return claim if is_event else replace(claim, mode="state")


def _bare_number(passage: Passage, recent: Mention | None, amount: _Amount) -> Iterator[Claim]:
    """ "FUEL: 3", "the needle drops to two", "one left" """
    said, counts = passage.said, passage.vocabulary.counts
    word, following = said[amount.start], said[amount.end]
    if word in ("a", "an", "another", "last", "final", "no", "any", "single", "lone", "pair", "both"):
        return
    if not (following in g.BREAKS or following in _STOCK or g.is_adverb(following) or following in ("in", "out", "i")):
        return
    at = _governor(passage, amount)
    start = at
    while start > at - 6 and (said[start] in _HAVING or said[start] in _LINKING or g.is_adverb(said[start])):
        start -= 1
    if said[at] == "to" and said[at - 2] == "from" and said[at - 3] in _LINKING and recent:
        yield _reached(passage, recent.thing, at - 3, amount.end - 1, amount.value)
        return
    is_labelled = recent is not None and start < recent.end and start >= recent.start - 1 and recent.end <= amount.start
    thing = recent.thing if recent else counts[0] if len(counts) == 1 else None
    if not thing or g.NEGATIONS & set(said[start : amount.start]):
        return
    if said[at] in ("down", "up"):
        return
    is_gauge = said[start] in _GAUGES
    has_left = (
        following in _STOCK
        and (said[at] in g.BREAKS or said[at] in _HAVING)
        or said[amount.end : amount.end + 2] == ["so", "far"]
    )
    has_left &= recent is not None or word != "none"
    is_down_to = (
        said[at - 1 : at + 1] == ["down", "to"]
        or recent
        and not {"leaves", "leaving"}.isdisjoint(said[at - 1 : at + 1])
    )
    is_owned = recent and said[at] in ("have", "got") and following in g.BREAKS and word != "none"
    if is_labelled and recent:
        if said[recent.start - 1] in ("per", "of") and said[recent.start - 2] not in thing.units | {"number"}:
            return
        if said[at] in ("holds", "hold") and amount.value == thing.facts[thing.count or ""].max:
            return
        if said[amount.end] == "—" and (later := _amount_at(said, amount.end + 1)) and said[later.end] in g.BREAKS:
            amount = later
    elif not (is_gauge or has_left or is_down_to or is_owned):
        return
    first = recent.start if is_labelled and recent else start if is_gauge else amount.start
    if said[at] == "to" and (said[at - 1] in _FALLING or said[at - 1] in _RISING):
        yield _reached(passage, thing, at - 1, amount.end - 1, amount.value)
    elif said[at] != "to" or said[at - 1] in ("down", "up"):
        yield _standing(passage, thing, first, amount.end - 1 + has_left, amount.value)


_LINKING = {
    *words(": = — ( to down up on level count remaining left total reserve steady x"),
    *_FALLING,
    *_RISING,
    *g.STAYING,
}


def _described(passage: Passage, mention: Mention) -> Iterator[Claim]:
    """ "the tank is bone dry", "we are out of eggs", "plenty of fuel" """
    said, thing = passage.said, mention.thing
    fact = thing.facts[thing.count or ""]
    before = passage.before(mention.start)
    denied = not g.NEGATIONS.isdisjoint(before)
    if before[-2:] == ["out", "of"] and "running" not in before:
        if not any(word in g.POSSESSIVES for word in before) or not thing.units.isdisjoint(before):
            yield _standing(passage, thing, mention.start - 2, mention.end - 1, 0, denied)
    if before[-2:] in (["plenty", "of"], ["lots", "of"]) and not denied:
        yield _standing(passage, thing, mention.start - 2, mention.end - 1, 0, negated=True)
    lead = said[mention.lead : mention.start]
    is_ours = all(word in ("the", "our", "my", "your", "empty", "dry", "full") or word in thing.units for word in lead)
    is_container = singular(said[mention.end - 1]) in _MEASURES or said[mention.end - 1] == fact.unit
    if (
        not is_ours
        or is_container
        or thing.tally
        or before[-1:]
        and not lead
        and before[-1] not in g.FILLERS | thing.units
    ):
        return
    if lead[-1:] in (["empty"], ["dry"]) and said[mention.start] == "tank":
        yield _standing(passage, thing, mention.lead, mention.end - 1, 0)
    denied = False
    for at in range(mention.end, mention.end + 6):
        word = said[at]
        is_empty = (
            word in _EMPTY or word == "out" and (said[at + 1] in g.BREAKS or said[at - 1] in ("run", "ran", "runs"))
        )
        if (
            word == "dry"
            and said[mention.end - 1] not in ("tank", "gauge")
            and said[at - 1] not in ("run", "ran", "runs")
        ):
            is_empty = "tank" in thing.units
        if is_empty or word == "full" and fact.max is not None and said[at + 1] != "of":
            if "half" not in said[mention.end : at]:
                yield _standing(passage, thing, mention.lead, at, 0 if is_empty else fact.max or 0, denied)
            return
        denied |= word in g.NEGATIONS
        if not (
            word in g.AUXILIARIES | g.NEGATIONS
            or word in g.STAYING
            or g.is_adverb(word)
            or word in (":", "run", "ran", "runs")
        ):
            return
