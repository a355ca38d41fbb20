"""General English for requests: stems, families of verbs, and the marks of each mood. No world is known here."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    for suffix in ("ing", "ed", "es", "s"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(suffix)
            word = word[:-1] if word[-1] == word[-2] and word[-1] not in "lsz" else word
            break
    return word.removesuffix("e") if len(word) > 3 else word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


IRREGULAR = {
    "took": "take",
    "lit": "light",
    "sent": "send",
    "told": "tell",
    "goes": "go",
    "going": "go",
    "using": "use",
}
SPELLINGS = {
    **dict.fromkeys(("u", "ya", "ye", "yu"), "you"),
    **dict.fromkeys(("pls", "plz", "plez", "plox", "pleez"), "please"),
    "teh": "the", "wanna": "want to", "gimme": "give me", "lemme": "let me", "gotta": "need to", "im": "i am",
    "cant": "cannot", "wont": "will not", "dont": "do not", "didnt": "did not", "isnt": "is not", "id": "i would",
    "doesnt": "does not", "wouldnt": "would not", "shouldnt": "should not", "couldnt": "could not", "ill": "i will",
    "whats": "what is", "wheres": "where is", "hows": "how is", "its": "it is", "lets": "let us", "ive": "i have",
    "thats": "that is", "youd": "you would", "itd": "it would", "theres": "there is", "cn": "can", "cud": "could",
}  # fmt: skip
FILLERS = _words("a an the this that my your our his her of to from for in into at with by up and it some please")
NEUTRAL_VERBS = _words("switch turn flip flick make do")
PARTICLES = _words("on off out down away")
COPULAS = _words("is are was were am still stays remains been seems")
PRONOUNS = _words("it that this thing them one")
# The first word names the family. A word may belong to several.
FAMILIES = [
    "unlock unlatch unbolt release unjam unstick free pop crack undo unseal unfasten disengage spring jimmy retract",
    "lock relock secure seal",
    "open pull slide yank tug pop crack",
    "close shut slam",
    "take get grab pick fetch snatch retrieve collect lift snap",
    "put drop place set lay return stow",
    "on light illuminate power activate brighten fire ignite juice start spark",
    "off kill douse extinguish cut dim snuff out deactivate shut lose darken",
    "tell give share say read recite type reveal",
    "go walk head step enter move run come wander",
    "send transmit broadcast text mail",
    "raise hoist lift extend",
    "mend fix repair patch",
    "find search seek locate hunt",
    "drain empty tap",
]
OPPOSITES = {"on": "off", "off": "on", "lock": "unlock", "unlock": "lock", "open": "clos", "clos": "open"}
# A complaint about the first word is about the others.
TROUBLES = dict.fromkeys("dark darkness black dim gloom see bright glare blinding eyes".split(), "light")
# Real words that lie one slip from common verbs and nouns, and must not be corrected into them.
NOT_TYPOS = _words(
    "look looks looking looked lack luck lick block clock flock rock sock dock knock camp damp lamb limp lump ramp "
    "clamp lame land right night might sight fight tight flight slight oven often upon draw drawn drawing drawl "
    "feel full fell well tall till sell bell yell tale talk make made wake sake lake rain train brain real ready "
    "dead head lead road red seen sent end spend tend turn tone time play plan pray pay cost lost most coast close "
    "clothes value collar seller poor floor dear keep hey they then when what here there were where will tell sure "
    "have gave live like fine mind kind wind pull push some come home none done more work word about could would"
)


@lru_cache(maxsize=4096)
def families_of(word: str) -> frozenset[str]:
    """The stem itself, and each family that it belongs to."""
    members = ([stem(member) for member in family.split()] for family in FAMILIES)
    return frozenset({word, *(family[0] for family in members if word in family)})


def _mark(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


LEAD_IN = re.compile(
    r"^(?:(?:ok|okay|so|well|now|hey|oh|um|uh|and|but|then|also|just|right|alright|yo|actually|first|hmm+|ugh+) )+"
)
POLITE = _mark(
    r"(?:can|could|would|will|might) (?:not )?(?:you|someone)|(?:can|could) we"
    r"|you (?:could|can|would|should|might|must|need to)"
    r"|(?:can|could|may|might) i (?:get|have|ask|trouble|bother)|(?:do|would) you mind|^mind|any (?:chance|way)"
    r"|how about|what about \w+ing|why (?:do not you|not)|do not suppose|possible (?:for you )?to|let us|time to"
    r"|let there be|care to|be so (?:kind|good)"
)
WANTING = _mark(
    r"please|kindly|needs?|want|wish|would (?:love|like|kill|appreciate|help)|could (?:really |sure )?(?:use|do with)"
    r"|would (?:\w+ )?be (?:\w+ )?(?:nice|great|good|lovely|helpful|grateful|handy|welcome)|if only|help|a hand"
    r"|favou?r|give me|let me (?:in|into|at|have|see)|begging|ask(?:ing)? you|request(?:ing)?|do something|sort"
    r"|your (?:thing|magic|turn|department|cue)|^use your|hint hint|anything you can do|go ahead"
    r"|fix|deal with|take care of|see to|^now$"
)
COMPLAINT = _mark(
    r"stuck|jammed|budg\w+|will not (?:open|move|give|come)|cannot (?:\w+ )?(?:see|read|open|get|sleep|make out)"
    r"|(?:too|so|pitch|awfully|really|bit|getting) (?:dark|black|bright|dim)|barely see|hardly see|in my eyes"
    r"|hurt\w*|headache|wast(?:ing|es)|killing me|blinding|sick of|tired of|enough"
)
# "I ask her to ring" and "I type: ring" are orders, and no deeds.
REPORTING = re.compile(r"^i (?:(?:ask|tell|beg|order|urge)\w* (?:the )?\w+ to|type|say|write|ask|whisper|shout)(?: |$)")
WONDERING = _mark(
    r"(?:tell me|know|check|see|explain|wonder\w*) (?:if(?! you)|whether|how|what(?! is in)|why|where|about)"
)
SWITCHING = NEUTRAL_VERBS | _words("put power click bring keep leave kick snap shut cut back it light")
HARMLESS_NOT = _mark(r"(?:do|would) not (?:mind|care|suppose|forget|make me|worry|know)|why (?:do )?not|will not you")
FORBIDDING = _mark(
    r"do not|never|no need|(?:should|must|better|rather|us|please|to) not|you (?:did )?not|not to|refrain|avoid|forbid"
    r"|hands off|hold off|forget|cancel|scratch that|never ?mind|nvm|without \w+ing|no \w+ing|stop \w+ing|no point"
    r"|(?:leave|keep) (?:\w+ ){1,3}(?:alone|be|as|\w+ed|shut|on|off|open|burning)|stays?|remain"
)
RETRACTING = re.compile(r"(?:no |actually )*(?:no|wait|stop|hold on|hang on|not yet|not now|do not|never ?mind|nvm)")
POSTPONING = _mark(
    r"later|tomorrow|some ?day|one day|eventually|not (?:just |right )?(?:yet|now)|in the morning|only (?:if|when)"
    r"|(?:when|until|till|once|after|unless) (?:i|we)|wait (?:to|before|until)|next (?:week|time)|can wait"
    r"|in an? (?:bit|while)"
)
REMEMBERING = _mark(
    r"yesterday|earlier|ago|used to|remember\w*|last (?:time|night|week|year|winter)|dream(?:t|ed)|once|back when"
    r"|thanks? (?:you )?for|^you (?:just |already )?\w{3,}ed|says|said|reads|to (?:think|decide|consider|look at)"
)
SUPPOSING = re.compile(r"(?:if|when|suppose|supposing|imagine|say you|say we|hypothetically|what if|i wonder|maybe)\b")
COSTING = _mark(
    r"(?:what|how|does|would|will|is)\b.{0,60}\b(?:costs?|price|expensive|worth)|how (?:much|many)\b.{0,60}\b"
    r"(?:take|use|need|burn|spend|to|for|would)|what (?:would|will|happens?)|^cost|^price"
)
ASKING = re.compile(
    r"(?:is|are|was|were|did|does|do (?:you|we|i)|has|have (?:you|we|i)|what|where|how|why|who|which|when"
    r"|should|shall|(?:would|will|can|could) (?:it|that|the|i)|tell me (?:if|whether|how|where|about)|check)\b"
)
STATING = _mark(r"is|are|was|were|has|had|looks|seems|sounds|^(?:the|a|an|that|this|my|your|what|nice|no)")
PLANNING = re.compile(
    r"(?:will|would|might|may|could|should|can|cannot|think|guess|hope|wonder|am going|have|had|was)\b"
)
SMALL_TALK = {
    "yes": re.compile(
        r"^(?:(?:yes|yeah|yep|yup|y|sure|ok|okay|aye|fine|alright|absolutely|confirm\w*|of course|please|please do"
        r"|do it|do that|do so|go ahead|go on|go for it|proceed|i mean it|i am sure|anyway|then|thanks|now) ?)+$"
    ),
    "identity": _mark(
        r"(?:who|what) are you|your name|are you (?:an? )?(?:ai|human|real|alive|machine|bot|model|person)"
    ),
    "lost": _mark(
        r"^help(?: me)?$|hint|lost|confused|am stuck|what (?:now|next)|now what|what (?:do|should|can) (?:i|we|you)"
        r"|what to do|no idea|any ideas?|how do (?:i|we)|goal|objective|the plan|going on"
    ),
    "status": _mark(r"status|report|where (?:do we stand|are we|am i)|look around|^look$|inventory"),
    "greet": _mark(
        r"^(?:hello|hi|hey|hiya|greetings|good (?:evening|morning|day))|any(?:one|body) (?:\w+ )?(?:there|home)"
    ),
    "thanks": _mark(r"thanks?|thx|cheers|ty|well done"),
    "pass": re.compile(r"^(?:i )?(?:wait|pass|listen|nothing|continue|next|z)$"),
}
CHOICE_WORDS = {
    "mark_complete": _mark(r"mark\w* (?:\w+ ){0,3}(?:complete|done)|^complete|^finish|^(?:we are )?done$"),
    "new_objective": _mark(r"(?:new|another|next) (?:objective|job|task|goal)"),
    "return_home": _mark(r"(?:go|return|head)\w* (?:back )?home"),
    "close_scene": _mark(r"(?:close|end)\w* (?:the )?scene"),
    "stop": _mark(r"^(?:i |let us )?stop(?: here| now| the run)?$"),
    "explore": _mark(r"explore"),
}
