"""Mutes the words that assert nothing about now: questions, orders, wishes, conditions, memories and quotations."""

from collections.abc import Iterator
from enum import Enum, auto

from . import grammar as g
from .inflection import looks_past, verbs, words

_CONDITIONS = words("if unless suppose supposing assuming provided whoever whether imagine pretend lest hypothetically")
_TIME_CLAUSES = words("when once until till whenever before after")
_MODALS = words("will would could should shall may might must can ought please let")
_INTENDING = verbs("want need plan intend mean try attempt decide promise ask order beg prepare consider threaten")
_ABOUT_TO = words("going about ready have has got time supposed able how way enough yet tempted like love hope")
_UNSURE = words("""
    maybe perhaps probably possibly hopefully presumably supposedly allegedly apparently likely unsure tomorrow
    soon someday later usually normally sometimes often ideally idk dunno nearly almost seemingly otherwise
""")
_SUPPOSING = verbs("""
    wish hope guess bet think believe wonder doubt suspect assume expect imagine pretend dream fear pray promise
    reckon remember recall swear recommend suggest advise predict envision fantasize fantasise daydream
""") | {"thought": "past", "dreamt": "past", "swore": "past"}
_REPORTING = verbs("""
    say claim insist tell write read report announce declare state proclaim scrawl chalk scratch scribble carve
    print stencil type mention assure quote boast sing promise allege inform list warn
""") | {"said": "past", "according": "ing", "sang": "past"}
_SPEAKING = verbs("""
    type say tell mutter whisper call shout murmur announce add reply answer write report sigh yell breathe admit
""") | {"said": "past"}
_SOURCES = words("""
    note sign label card poster manual banner letter list rhyme song poem graffiti sticker notice plaque tag page
    brochure leaflet entry headline slogan placard postcard wrong lie lies liar false untrue nonsense rumour rumor
""")
_HEADINGS = words("plan plans todo goal goals aim wish wishlist agenda steps option options idea dream forecast")
_GAUGES = words("gauge needle meter dial counter readout indicator tally")
_EARLIER = words("""
    yesterday ago earlier previously formerly originally once remember remembered recall dreamt dreamed childhood
    january february april june july august september october november december archived archive
""")
_PERIODS = words("""
    night week month year time winter summer spring autumn fall season shift trip voyage monday tuesday wednesday
    thursday friday saturday sunday morning day days evening afternoon visit run
""")
_FICTIONS = words("novel story film movie painting dream dreams play tale version song poem game universe")
_NOW = words("now today tonight instead currently actually")
_ORDERS = words("""
    leave keep make check say give tell look try use bring hold wait stay meet find fetch see be do let mind douse kill snuff press read write type
    ensure confirm remember forget picture consider watch help stop start show send save call set light open close
    lock unlock raise lower fill burn spend add count think ask
""") | {verb for table in (g.FORCING, g.MOVING, g.PUTTING, g.TAKING) for verb in table if table[verb] == "base"}
_QUESTION_VERBS = words("is are am was were do does did has have can could will would should shall may")
_QUESTION_WORDS = words("what where why how who which when whose")
_PERCEIVING = words("see hear feel smell confirm report assure")
_AFTER_ORDER = g.DETERMINERS | g.PRONOUNS | g.PREPOSITIONS | words("not sure back away one two three four five")
_TRIGGERS = (
    _CONDITIONS | _TIME_CLAUSES | _MODALS | _UNSURE | _SUPPOSING.keys() | _REPORTING.keys() | _INTENDING.keys()
    | _HEADINGS | _FICTIONS | _QUESTION_WORDS | g.MIND | words("to like sure know case though else door road street river")
)  # fmt: skip
_NOT_IN_A_STORY = g.PRESENT | _EARLIER | words("i we you my our when")
_BACK_TO_FACT = words("but meanwhile anyway no wrong")
_STAGE_SETTING = words("plan guess imagine picture suppose pretend hypothetically")
_PLANNING = words("will would could should plan going want need ought do if first")
_PRICING = words("takes costs needs requires means uses")
_CLAUSE_BREAKS = g.BREAKS - {"=", g.MUTED}


def _sets_stage(said: list[str], end: int) -> bool:
    """As "Let me guess." and "Imagine it." do, by leaving their content to the next sentence."""
    return said[end - 1] in _STAGE_SETTING or said[end - 1] in ("it", "this") and said[end - 2] in _STAGE_SETTING


class Reach(Enum):
    """How far a muting goes on."""

    CLAUSE = auto()
    VERB = auto()
    """Until a clause has a present-tense verb of its own."""
    ORDER = auto()
    """The same, but what "and" joins to an order is its promised result."""
    THOUGHT = auto()
    """Until the sentence turns, with "but" or "now"."""
    SENTENCE = auto()


def sentences(said: list[str]) -> Iterator[tuple[int, int]]:
    """From the first word of each to its stop."""
    start = 0
    for at, word in enumerate(said):
        if word in g.STOPS:
            if at > start:
                yield start, at
            start = at + 1


def mute_quotations(said: list[str]) -> list[str]:
    """A quotation counts only as the speaker's own speech."""
    marks = [at for at, word in enumerate(said) if word == '"']
    kept = list(said)
    quotations = list(zip(marks[::2], marks[1::2], strict=False))
    for start, end in quotations:
        kept[start + 1 : end] = [word if word in g.STOPS else g.MUTED for word in said[start + 1 : end]]
    has_source = any(
        word in _SOURCES or (word in _REPORTING or word in _SPEAKING) and kept[at - 1] != "i"
        for at, word in enumerate(kept if quotations else ())
    )
    for start, end in quotations:
        tagged_after = said[end + 1] == "i" and said[end + 2] in _SPEAKING and said[end - 1] != "."
        tagged_before = said[start - 1] in ",:" and said[start - 3] == "i" and said[start - 2] in _SPEAKING
        stands_alone = said[start - 1] in ".?¶*" and said[end - 1] in ".?" and not has_source
        tag = said[end + 2] if tagged_after else said[start - 2]
        if stands_alone or (tagged_after or tagged_before) and not (looks_past(tag) or tag == "said"):
            kept[start + 1 : end] = said[start + 1 : end]
    return kept


class Mood:
    """Reads a passage once, in order, since a memory or a plan can run on into the next sentence."""

    def __init__(self, unquoted: list[str], named: set[int], is_narrator: bool) -> None:
        self._said = unquoted
        self._named = named
        present = set(unquoted)
        spans = list(sentences(unquoted))
        could_be_story = "was" in present and (is_narrator or len(spans) > 1)
        self.is_story = could_be_story and present.isdisjoint(_NOT_IN_A_STORY)
        """Told wholly in the past tense, which is then its present."""
        self._recalling = False
        self.asserted = list(unquoted)
        self.under_heading: set[int] = set()
        """The starts of the sentences that an earlier one, such as "Plan:", governs."""
        self._read(spans)

    def _read(self, spans: list[tuple[int, int]]) -> None:
        said = self._said
        is_governed = was_planning = False
        for start, end in spans:
            is_governed &= said[start] not in _BACK_TO_FACT and _NOW.isdisjoint(said[start : min(end, start + 3)])
            if is_governed or was_planning and said[start] in ("then", "next", "afterwards"):
                self._mute(start, end)
                self.under_heading.add(start)
                continue
            self._read_sentence(start, end)
            muted = [said[at] for at in range(start, end) if self.asserted[at] == g.MUTED]
            was_planning = not _PLANNING.isdisjoint(muted)
            is_heading = said[end - 1] == ":" and self.asserted[end - 2] == g.MUTED
            is_governed = (
                is_heading or end - start < 8 and not _STAGE_SETTING.isdisjoint(muted) and _sets_stage(said, end)
            )

    def _mute(self, start: int, end: int) -> None:
        self.asserted[start:end] = [g.MUTED] * (end - start)

    def _read_sentence(self, start: int, end: int) -> None:
        said = self._said
        cuts = [at for at in range(start + 1, end) if said[at] in _CLAUSE_BREAKS and said[at - 1] not in _CLAUSE_BREAKS]
        clauses = [(a, self._head(a, b), b) for a, b in zip([start, *cuts], [*cuts, end], strict=True)]
        if said[end] == "?" and not any(self._asks(head, True) for _, head, b in clauses[1:] if b - head > 2):
            return self._mute(start, end)
        if said[end - 1] == "please" and g.PRESENT.isdisjoint(said[start:end]):
            return self._mute(start, end)
        dated = [self._is_dated(a, b) for a, _, b in clauses]
        self._recalling |= any(dated) or not self.is_story and not g.PAST.isdisjoint(said[start:end])
        reach, has_subject = None, False
        for (first, head, last), is_dated in zip(clauses, dated, strict=True):
            clause = said[first:last]
            if reach and self._resumes(reach, clause, said[first:head], head):
                reach = None
            if reach:
                self._mute(first, last)
                continue
            has_subject &= said[first] not in ';"*—:'
            if self._asks(head, said[end] == "?"):
                found = first, Reach.SENTENCE
            elif self._is_past(clause, is_dated):
                found = first, Reach.VERB
            elif self._names_an_action(head, last):
                found = first, Reach.VERB
            elif not has_subject and self._orders(head):
                found = first, Reach.ORDER
            else:
                found = self._first_trigger(first, head, last)
            if found:
                self._mute(found[0], last)
                reach = found[1]
            has_subject |= not g.SUBJECTS.isdisjoint(clause) or head in self._named and said[head + 1].endswith("s")
        return None

    def _head(self, first: int, last: int) -> int:
        skipped = (
            at for at in range(first, last) if self._said[at] not in g.FILLERS and self._said[at] not in g.BREAKS
        )
        return next(skipped, last - 1)

    def _resumes(self, reach: Reach, clause: list[str], opening: list[str], head: int) -> bool:
        if reach is Reach.CLAUSE or ";" in opening or "but" in opening:
            return True
        if reach is Reach.SENTENCE:
            return False
        if not _NOW.isdisjoint(clause) or "*" in opening:
            return True
        if reach is Reach.THOUGHT or reach is Reach.ORDER and ("and" in opening or "so" in opening):
            return False
        return not g.PRESENT.isdisjoint(clause) or "'s" in clause or self._said[head] == "i"

    def _asks(self, head: int, is_marked: bool) -> bool:
        word, following = self._said[head : head + 2]
        if word in _QUESTION_WORDS:
            # After a comma, "which is" and "where" go on describing.
            return is_marked and word != "which" or following in _QUESTION_VERBS and word not in ("which", "who")
        if word not in _QUESTION_VERBS or head in self._named and following in g.FUNCTION_WORDS - g.SUBJECTS:
            return False
        if is_marked or following in g.SUBJECTS or following == "there":
            return True
        return word not in ("has", "have", "am") and (following in g.DEFINITE or head + 1 in self._named)

    def _orders(self, head: int) -> bool:
        word, following = self._said[head : head + 2]
        if word in ("never", "always", "kindly", "somebody", "someone"):
            return following in _ORDERS
        if word not in _ORDERS or head in self._named and following not in g.DETERMINERS:
            return False
        return word != "back" and (following in _AFTER_ORDER or head + 1 in self._named)

    def _names_an_action(self, head: int, last: int) -> bool:
        """As in "Lighting the lamp takes one unit"."""
        said = self._said
        if not said[head].endswith("ing") or said[head + 1] not in g.DETERMINERS or head in self._named:
            return False
        rest = said[head + 2 : last]
        return g.SUBJECTS.isdisjoint(rest) and any(word in _PRICING or word in _MODALS or word == "is" for word in rest)

    def _is_dated(self, first: int, last: int) -> bool:
        said = self._said
        for at in range(first, last):
            word, previous = said[at], said[at - 1]
            if word in _EARLIER:
                if previous not in ("as", "since", "than", "from", "at", "for") and said[at + 1] not in (
                    "more",
                    "again",
                ):
                    return True
            elif word in _PERIODS and previous not in ("on", "the"):
                if previous in ("last", "that", "those", "first", "old") and said[at - 2] not in ("since", "at", "as"):
                    return True
                if previous == "this" and word == "morning" and any(map(looks_past, said[at - 8 : at + 8])):
                    return True
            elif (
                word in ("years", "decades") and "for" in said[at - 3 : at] and any(map(looks_past, said[at - 9 : at]))
            ):
                return True
            elif (
                word in _PERIODS
                and previous in ("on", "the")
                and said[at + 1] in ("i", "we")
                and looks_past(said[at + 2])
            ):
                return True
            elif (previous, word) in (("used", "to"), ("back", "then"), ("back", "when")):
                return True
            elif word == "when" and any(
                looks_past(verb) or verb in g.PAST for verb in said[at + 2 : min(last, at + 5)]
            ):
                return True
            elif word == "march" and (previous.isdigit() or previous == "in"):
                return True
        return False

    def _is_past(self, clause: list[str], is_dated: bool) -> bool:
        if not g.PAST.isdisjoint(clause) and not self.is_story:
            # In "the drawer is as stubborn as it was", the present comes first.
            return next(word for word in clause if word in g.PAST or word in g.PRESENT) in g.PAST
        if not self._recalling or not g.PRESENT.isdisjoint(clause) or not _NOW.isdisjoint(clause):
            return False
        return is_dated or "still" not in clause and "'s" not in clause and any(map(looks_past, clause))

    def _first_trigger(self, first: int, head: int, last: int) -> tuple[int, Reach] | None:
        for at in range(first, last):
            if self._said[at] in _TRIGGERS and (found := self._trigger(at, first, head)):
                return found
        return None

    def _trigger(self, at: int, first: int, head: int) -> tuple[int, Reach] | None:
        said = self._said
        previous, word, following = said[at - 1 : at + 2]
        is_noun = previous in g.DETERMINERS - {"that", "this"} or previous == "'s"
        if word in _MODALS:
            is_noun |= at in self._named and previous not in g.SUBJECTS and (following == "of" or following in g.BREAKS)
            perceives = word == "can" and (following in _PERCEIVING or said[at + 2] in _PERCEIVING - {following})
            is_noun |= previous == "last" or word == "let" and at != head and following != "me"
            return None if is_noun or perceives and following != "not" else (at, Reach.VERB)
        if at in self._named:
            return None
        if word in _CONDITIONS or (previous, word) == ("in", "case"):
            return (at, Reach.THOUGHT) if previous in ("as", "even") else (first, Reach.SENTENCE)
        if word in _TIME_CLAUSES:
            if at == head and word in ("when", "once", "whenever", "until") and following not in ("more", "again"):
                return at, Reach.CLAUSE if following == "i" else Reach.SENTENCE
            return (first if word == "whenever" and following != "i" else at), Reach.CLAUSE
        if word in _UNSURE:
            return (at, Reach.CLAUSE) if word in ("nearly", "almost") else (first, Reach.THOUGHT)
        if word in _HEADINGS and (at == head or ":" in said[at + 1 : at + 4]) or word == "to" and following == "do":
            return at, Reach.SENTENCE
        if word in _FICTIONS and "in" in said[at - 3 : at]:
            return first, Reach.SENTENCE
        if word in g.MIND and previous in g.POSSESSIVES and said[at - 2] in ("in", "of", "inside"):
            return first, Reach.CLAUSE
        if (previous, word) == ("next", "door") or (word, following) == ("else", "'s"):
            return first, Reach.THOUGHT
        if word in _SUPPOSING and not (is_noun and following not in ("is", "that", ":")):
            return None if following in ("about", "of") and word.startswith("think") else (at, Reach.THOUGHT)
        if word in _REPORTING and not is_noun:
            return self._report(at)
        if word in _INTENDING and not is_noun:
            return (at, Reach.VERB) if not word.startswith("tr") or following in ("to", "and") else None
        if word == "to" and (previous in _ABOUT_TO or following in _ORDERS and following != "back"):
            return at, Reach.VERB
        if word == "like" and not following.isdigit() or (previous, word) == ("as", "though"):
            return at, Reach.CLAUSE
        if word in ("road", "street", "river") and said[at - 2] in ("across", "down", "up") and at > head + 3:
            return first, Reach.THOUGHT
        if word in ("sure", "know") and previous in ("not", "make", "making", "makes"):
            return at, Reach.THOUGHT
        return (at, Reach.CLAUSE) if word in ("what", "how", "why") else None

    def _report(self, at: int) -> tuple[int, Reach] | None:
        said = self._said
        is_own = said[at - 1] in ("i", "to", "can") and _REPORTING[said[at]] == "base" and said[at + 1] != "myself"
        is_reading = not _GAUGES.isdisjoint(said[at - 3 : at]) or at - 1 in self._named and said[at + 1].isdigit()
        is_heading = said[at] in ("report", "state") and said[at + 1] == ":"
        return None if is_own or is_reading or is_heading else (at, Reach.THOUGHT)
