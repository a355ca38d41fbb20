"""General English words: stems, closed classes and families of verbs. No world is known here."""

from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


IRREGULAR = {
    "took": "take", "taken": "take", "lit": "light", "sent": "send", "told": "tell", "goes": "go", "going": "go",
    "went": "go", "using": "use", "undone": "undo", "sprung": "spring", "slid": "slide", "gone": "go",
}  # fmt: skip


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    for suffix in ("ing", "ed", "es", "s"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(suffix)
            word = word[:-1] if word[-1] == word[-2] and word[-1] not in "lsz" else word
            break
    return word.removesuffix("e") if len(word) > 3 else word


def is_inflected(word: str) -> bool:
    return word in IRREGULAR or stem(word) not in (word, word.removesuffix("e"))


DETERMINERS = word_set("the this that these those a an my your our his her their some")
PREPOSITIONS = word_set("of to from for in into at with by on about near beside under over behind next like as so")
PARTICLES = word_set("on off out down away")
FILLERS = DETERMINERS | word_set("of to from for in into at with by up and it please")
COPULAS = word_set("is are was were am still stays remains been seems")
AUXILIARIES = word_set("can cannot could will would shall should may might must do does did have has had")
SUBJECTS = word_set("i we you he she they people who which that nobody everyone someone somebody anyone")
PRONOUNS = word_set("it that this thing them one her baby sucker bugger puppy boy")
# What is worked in order to work a thing: "cut the power to the pump" is about the pump.
WORKINGS = word_set("lock latch catch bolt switch power relay mechanism juice plug solenoid handle button current")
SURROUNDINGS = word_set("room place way")
NEUTRAL_VERBS = word_set("switch turn flip flick make do")
# Verbs that ask for a thing to be worked, and leave open which way.
OPERATING = NEUTRAL_VERBS | word_set(
    "hit work trip zap buzz handle sort fix operate toggle trigger throw get click try"
)
# Verbs that take "on", "off" and "out" as their own, and not as prepositions.
SWITCHING = NEUTRAL_VERBS | word_set(
    "put power click bring keep leave kick snap shut cut back it light blow snuff knock pop stick whack slap throw "
    "get crank fire bung turning switching putting flipping flicking shutting blowing turned switched"
)
# Words that change nothing in a terse order: "lamp on now mate".
PADDING = FILLERS | word_set(
    "now again back right quick quickly asap already first more me then real just go "
    "mate buddy pal man dude bro thanks ok"
)
GRAMMAR = PADDING | PREPOSITIONS | AUXILIARIES | COPULAS | SUBJECTS | PRONOUNS | WORKINGS | OPERATING | SWITCHING
# The first word names the family. A word may belong to several.
FAMILIES = [
    "unlock unlatch unbolt release unjam unstick free pop crack undo unseal unfasten disengage spring jimmy retract "
    "unbar unclasp unblock unhook loosen liberate bust pry prise force access bypass override disable",
    "lock relock secure seal",
    "open slide pull yank tug pop crack ease wrench",
    "close shut slam push",
    "take get grab pick fetch snatch retrieve collect lift snap scoop fish pocket pull whip",
    "put drop place set lay return stow",
    "on light illuminate illumination power activate brighten brighter fire ignite juice start spark shine glow "
    "energize energise enable kindle relight rekindle burn wake boot bring",
    "off kill douse extinguish cut dim snuff out deactivate shut lose darken darker down less quench unplug disable "
    "ditch nix axe stop end",
    "tell give share say read recite type reveal",
    "go walk head step enter move run come wander stroll",
    "send transmit broadcast text mail",
    "raise hoist lift extend",
    "mend fix repair patch",
    "find search seek locate hunt",
    "drain empty tap",
    "brew make",
]
OPPOSITES = {"on": "off", "off": "on", "lock": "unlock", "unlock": "lock", "open": "clos", "clos": "open"}
LIGHT = "light"


@lru_cache(maxsize=4096)
def families_of(word: str) -> frozenset[str]:
    """The stem itself, and each family that it belongs to."""
    members = ([stem(member) for member in family.split()] for family in FAMILIES)
    return frozenset({word, *(family[0] for family in members if word in family)})
