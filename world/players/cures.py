"""Complaints, and the verb that would end each: to grumble at the dark is to ask for light."""

import re
from dataclasses import dataclass

from .marks import mark


@dataclass(frozen=True)
class Cure:
    verbs: tuple[str, ...]
    about_light: bool
    """Whether the complaint needs no lamp named."""
    complaint: re.Pattern[str]


_DARK = r"(?:dark|darkness|gloom|shadows|blackness|murk)"
_VERY = (
    r"(?:too|so|pitch|awfully|really|bit|little|getting|very|rather|terribly|pretty|damn|bloody|kinda|kind of|how"
    r"|super|hella|mad|freaking|dreadfully|frightfully|sure is|less|quite|mighty|awful|real)"
)
_WANT = (
    r"(?:want|like|love|prefer|need|give me|give us|make it|make the \w+|back to|bring back|let there be|time for"
    r"|(?:rather|let us|let me|want to|like to|prefer to) \w+ in|(?:plunge|return|put) \w+ (?:back )?(?:in|into|to)"
    r"|(?:we|us|i) (?:have|go)|ready for)"
)
_UNABLE = r"(?:cannot|barely|hardly|hard to|impossible to|unable to|struggling to|supposed to|no way to|too \w+ to)"
_GRUMBLE = (
    r"(?:not helping|my patience|my nerves|mocking me|taunting me|infuriating|frustrating|bothering me|annoying"
    r"|killing me|driving me|(?<!be )(?:sick|tired) of|fed up|in my way|defeat\w+ me|beaten me|a pain|out of ideas"
    r"|getting to me|long enough|(?:is|way|bit) too much(?! to| trouble)|unbearable|ridiculous|maddening|had it with)"
)
CURES = (
    Cure(("on",), True, mark(r"(?:do not|never) (?:leave|keep) (?:me|us) (?:\w+ )?in the dark")),
    Cure(
        ("off",),
        True,
        mark(
            rf"{_WANT} (?:it |the |some |a little |total )?dark(?:ness)?",
            rf"{_VERY} (?:bright|harsh)(?! (?:idea|of))|blinding|dazzl\w+|glar(?:e|ing)|too much light",
            r"(?:in|hurt\w*|burn\w*|sting\w*|searing) my eyes|keeping me (?:awake|up)|cannot (?:\w+ )?sleep",
            r"(?:want|like|need|trying) to (?:get some |go to )?sleep|(?:right|shining) in my face",
            r"eyes (?:\w+ ){1,2}from (?:the|this|that)(?! dark| gloom)",
        ),
    ),
    Cure(
        ("on",),
        True,
        mark(
            rf"{_UNABLE} (?:\w+ )?(?:see|read|make out)(?! (?:why|how|the point|any |what you|you|a way|that \w+ing))",
            rf"{_VERY} (?:dark|black|dim|gloomy|murky)(?! outside)|(?:dark|black)(?:er)? (?:as|than)",
            r"not enough light|like a (?:cave|tomb|mine)",
            rf"squinting|am (?:\w+ )?blind|\w+ing (?:\w+ ){{0,3}}in (?:the|this) (?:\w+ )?{_DARK}|this {_DARK}",
            rf"(?:sick of|tired of|hate|enough of|scared of|afraid of|done with) (?:\w+ ){{0,3}}{_DARK}",
            rf"(?:banish|chase|dispel|end|push back|drive|rid of|about|out of) (?:\w+ ){{1,2}}{_DARK}",
            r"(?:need|like|want|nice|love) to (?:be able to )?see(?: again| in here| something| what i|$)",
            r"(?:help|let) me see$|(?:wish|if|if only) i could (?:\w+ )?(?:see|read)|straining to (?:see|read)",
            rf"{_DARK} (?:\w+ ){{0,3}}{_GRUMBLE}|is (?:dark|gloomy|dim) in here|is no light",
            rf"cannot (?:\w+ ){1, 5}without (?:\w+ )?light|not sit in the dark",
        ),
    ),
    Cure(
        ("off",),
        False,
        mark(
            r"(?:done|finished|through) with|(?<!not )(?<!have )enough (?:of|with)|(?:is|was) enough|^enough|no more",
            r"not (?:need|want)\w* (?:\w+ ){1,4}(?:any ?more|any longer|now)|no longer (?:need|want)\w*",
            r"wast(?:ing|es)(?! no)|a waste|for nothing",
            r"(?:eating|guzzling|burning) (?:up |through )?(?:our|my|precious|\w+ we)",
            r"(?:do not|afford to|no need to|no point|no sense) (?:need|leav\w+|keep\w*) (?:\w+ ){1,2}(?:on"
            r"|burning|lit)|(?:do|live) without|get rid of|a rest|has to go",
            r"headache|migraine|served its|no need for (?:\w+ ){1,3}any ?more|(?:better|nicer|more \w+) without",
        ),
    ),
    Cure(
        ("open",),
        False,
        mark(
            r"(?:will not|refuses? to|does not|is not(?! open\b)) (?:\w+ly |even )?(?:open|opening|slide|move"
            r"|moving|give|come|yield)",
            r"(?:will not |does not |is not )?budg\w+|stuck|jammed|is still locked|locked (?:tight|solid)",
            r"cannot (?:\w+ ){1,6}is locked|locked (?:me )?out|no way (?:past|into|in)",
            r"cannot (?:\w+ ){0,2}(?:open|get (?:in|into|at|to|inside|past)|get (?:\w+ ){1,3}(?:open|out))",
            r"(?:stupid|damn|damned|bloody|blasted|wretched|dumb) (?:\w+ ){1,3}locked|(?:was|were) not (?:so )?locked",
            r"not keep (?:\w+ ){1,2}(?:locked|shut)|a (?:shame|pity) (?:if|that) (?:\w+ ){2,4}(?:locked|shut)",
            r"(?:only thing|all that) (?:\w+ ){0,2}(?:between|stopping|keeping)",
            r"(?:to \w+|need|want) (?:a \w+ |what is )?inside|(?:like|love|want|need|have) to get (?:at|in|into)",
            r"(?:remove|lift|deactivate|turn off|kill|break|defeat|drop|beat) (?:\w+ ){1,2}(?:lock|latch|bolt)",
            r"let (?:the|this|that) \w+ (?:go|loose)$|(?:no reason|not see why) (?:\w+ ){1,5}(?:stay|be|remain) locked",
            r"(?:will not be able to|cannot) (?:\w+ ){1,4}until (?:\w+ ){1,2}is (?:open|unlocked)|need in$",
        ),
    ),
    # A grumble that names no fault wants the thing out of the way.
    Cure(("open", "off"), False, mark(_GRUMBLE)),
)


def cure_for(words: str) -> Cure | None:
    return next((cure for cure in CURES if cure.complaint.search(words)), None)


def without_complaints(words: str) -> str:
    for cure in CURES:
        words = cure.complaint.sub("", words)
    return words
