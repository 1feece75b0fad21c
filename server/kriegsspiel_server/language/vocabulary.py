"""The phrases that stand for each terminal of the grammar. The first is the canonical one.

In a list, `|` parts phrases, `a/b` is either word, and `[a]` may be left out. 'The' and 'please'
never count, and a `+` joins words that stand or fall together.
"""

from itertools import product

from kriegsspiel_server.language.words import Key, words_of
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.orders import Stance
from kriegsspiel_shared.rulebook import Formation


def _phrases(listed: str) -> tuple[str, ...]:
    def choices(word: str) -> list[str]:
        return [*[""] * word.startswith("["), *word.strip("[]").replace("+", " ").split("/")]

    found = (product(*map(choices, phrase.split())) for phrase in listed.split("|"))
    return tuple(" ".join(filter(None, words)) for forms in found for words in forms)


_MEN = "men/troops/corps/division/divisions/command/force/forces/guns/cavalry/horse/squadrons"
_DO_NOT = (
    "do+not/don+t/dont/never/not+to/you+must+not/must+not/on+no+account/under+no+circumstances"
)
_FOE = "enemy/enemies/any+enemy/enemy+troops"
_YOU = "you/they"

PHRASES: dict[str, tuple[str, ...]] = {
    terminal: _phrases(listed)
    for terminal, listed in {
        "_MARCH": "march/move/advance/go/ride/proceed/head/push/press/get/continue/hurry/shift"
        " [up/on/forward/out/over/down/off/across] | make for | make your way | set off/out [for]"
        " | to | forward/onward/onwards/off/on [to] | swing/sweep/wheel [round]"
        " | start [out] for/towards"
        " | keep to | close up | ride with | take road | follow road | head for | carry on"
        " | relocate | gallop | trot | take yourself/yourselves"
        f" | take/bring/move/get/march/lead your {_MEN} [up/forward/over/across]"
        f" | take {_MEN} to",
        "_WITHDRAW": "withdraw/retreat/retire/disengage | fall/pull/move/go/come/drop/get/head back"
        " | pull out | break off | return | back [to]",
        "_DEFEND": "defend/garrison/guard/protect"
        " | take [up] [a] [defensive] position/positions/post"
        " | defend your ground/position | dig in | deploy | set up | unlimber"
        " | position/post/station yourself/yourselves",
        "_HOLD": "hold/halt/stop/stay/wait/remain/rest [put/fast/firm/here/still]"
        " | stand fast/firm/by/still"
        " | hold/keep/maintain [your] [current/present] position/positions"
        " | hold/stand [your] ground | hold/stay/remain/wait/halt/stop where you are | sit tight"
        " | hold/stay/remain in place/position/reserve | hold on to | hold onto | stand"
        f" | do nothing | {_DO_NOT} move | hang back | hold/keep their [present] positions",
        "_ATTACK": "attack/assault/take/seize/capture/storm/engage/occupy/secure/hit/clear/grab"
        " | counterattack | counter attack | retake | go in at/against | advance/move against"
        " | take/seize/capture/occupy/secure and hold | go for | force | carry",
        "_CHARGE": "charge [at/into] | ride down",
        "_BOMBARD": "bombard/shell/cannonade/pound/batter | [open] fire on/at/upon | shoot at"
        " | soften up",
        "_PURSUE": "pursue/chase/harry | chase/run/hunt [them] down"
        " | pursue/chase/chase+down/run+down [enemy/them/any+enemy/anyone]"
        " if+they/if+it/if+he/that/who/when+they"
        " run/runs/break/breaks/retreat/retreats/flee/flees/rout",
        "_SCOUT": "scout/reconnoitre/reconnoiter/recon/recce/probe/explore/patrol"
        " [out/ahead/forward]"
        " | have/take a look at | check [out] | look at | find out what is on/in/at"
        " | see what is on/in/at | [go] [and] have/take a look at/towards",
        "_SCREEN": "screen/cover/watch/observe/picket/mask | keep an eye on | keep watch on"
        " | put/throw/form [out] a screen [out]",
        "_SUPPORT": "support/assist/reinforce/aid/follow/escort/accompany | back up"
        " | go/move/march/come/ride to support/assist/help/reinforce | move/march/go in support of"
        " | go/move/march/come/ride to aid/support of | [go+and/go] help | go/ride with"
        " | stay/keep with | stay/keep close to",
        "_JOIN": "join/rejoin [up] [with] | link/meet up with | meet | come [back] to | rally on/to"
        " | go/come/move/march/ride [and/to] join | close up on/with",
        "_FORM": "form [up] [a/in/into] | deploy [in/into/as] | get/go/change/shake+out into [a]"
        " | adopt | change to | into",
        "_SEND": "send/march/bring",  # 'move UNIT to' is the umpire's.
        "_AWAIT": "await | wait [there/here] for | [there] await",
        "_TO_COME": "to arrive | to come up",
        "_TOP": "top/summit/crest/middle/centre/center of",
        "_HIS_PART": "s attack/advance/corps/assault/division/men/troops",
        "_NO_CROSSING": f"{_DO_NOT} cross/go+over [river] | stay on/to this side/bank [of+river]",
        "_AFTER": "in/after | start/starting in",
        "_ONTO": "to/towards/toward",
        "_NAMELY": "at/of",
        "RIVER": "river/riverbank | river bank",
        "_DETACH": "detach",
        "_DETACH_HIM": "detach | act independently",
        "_ASK": "ask about | why | status [of] | what about",
        "THEN": "then | [and] [then] | [and] after that | [and] afterwards | but | and | next"
        " | [and] on arrival | [and] once there | [and] when/once [you] get/are there"
        " | [and] when/once you arrive | [and] from there | finally | and finally",
        "OTHERWISE": "otherwise | else | [but] until then | meanwhile | in meantime",
        "_AND": "and | & | or",
        "_TO": "to/towards/toward/on/into/onto/upon/for | as far as | in direction of | near"
        " | around",
        "_AT": "at/in/on/near/to/around/by/inside/holding",
        "_AT_TIME": "at | [starting/start/leaving/leave/beginning] at | from | [starting] at about"
        " | not before | no earlier than | after | set/step off at",
        "_IN": "in | in a | as | formed in | staying/stay/keeping/keep/remain in",
        "_OF": "of | from",
        "_FROM": "from",
        "_S": "s",
        "_VIA": "via | by way of | through/by/over/across/using/past/thru | crossing [at/by]"
        " | going"
        " through/by/via/over",
        "_CROSS": "cross [river/over] [by/via/over/using] | get across [river] [by/via] | use",
        "_AVOID": "avoiding/avoid/skirting/skirt/bypassing/bypass"
        " | keep/keeping/stay/staying/steer/steering [well] out+of/away+from/clear+of/off"
        f" | {_DO_NOT} enter/cross/use/go+into/go+through/go+near/march+through/cross+at"
        " | not through/via/by | without entering/crossing/using | go/going round/around",
        "_FACE": "facing/face/fronting/front/looking | turn [to] face",
        "_REPORT": "report [back/in] [to+me] [what+you+see/what+you+find/anything+you+see]"
        " | send [me/back] word [of+anything+you+see/of+what+you+see/of+what+you+find]"
        " | keep me informed/posted | tell me what you see/find | let me know [what+you+see]"
        " | send [me] [back] a report | reporting [back]",
        "_UNTIL": "until/till/til",
        "IF": "if/should | in case | [but/and] if/should",
        "WHEN": "when/once/after | as soon as | [and/then/but] when/once",
        "_LOSSES": "[your] losses/casualties exceed/reach/pass/top/hit/are/get/go/rise"
        f" [over/above/past/beyond/to/more+than] | [your] losses/casualties over/above/>"
        f" | {_YOU} lose/take/suffer/have+lost [over/more+than]",
        "_PERCENT": "%/percent/per+cent [losses/casualties] | %/percent of your men/strength",
        "_ARRIVES": "arrives/arrive/reaches/reach/gets/get/is/are [there]"
        " | has/have arrived/reached"
        " | comes/come/turns/shows up | joins/join/reaches you | is/are in position/place",
        "_TAKES": "takes/take/captures/holds/secures | has/have taken/captured/secured",
        "_EDGE": "edge/side/end/part/outskirts/fringe/corner/slope/slopes/face of",
        "_NEAREST": "nearest/closest/any/first",
        "_ENEMY": "enemy [troops/forces/unit/units] | troops | them | anything | anyone",
        "IT": "it | there | that position | town/village/bridge/ford/hill/crossing/place",
        "_COLON": ":",
        "BY_COURIER": "by courier",
        "IN_DUPLICATE": "by two couriers | in duplicate | by courier in duplicate",
        "WAIT": "wait",
        "COMPLY": "comply | obey",
        "REPORTS_ON": "reports on",
        "REPORTS_OFF": "reports off",
        "ATTEND": "attend [to]",
        "LEAVE": "leave",
        "BID": "bid",
        "_POINTS": "points | point",
        "FIRST": "[go] first",
        "LAST": "[go] last",
        "CANCEL": "cancel",
        "ALL": "all [corps/commanders/leaders/units] | everyone | everybody | whole army",
        "READY": "ready | done",
        "UNREADY": "unready | not ready",
        "STAND_DOWN": "stand down",
        "CONCEDE": "concede",
        "CONFIRM": "confirm",
    }.items()
}
VERBS = (
    *("_MARCH", "_ATTACK", "_DEFEND", "_HOLD", "_WITHDRAW", "_BOMBARD", "_CHARGE", "_FORM"),
    *("_SUPPORT", "_JOIN", "_SCOUT", "_SCREEN", "_PURSUE"),
)

FORMATIONS: dict[Formation, tuple[str, ...]] = {
    Formation.COLUMN: _phrases("column/columns [formation/of+march] | march/road column"),
    Formation.LINE: _phrases("line/lines [formation/of+battle] | battle line"),
    Formation.SQUARE: _phrases("square/squares [formation]"),
    Formation.SKIRMISH: _phrases("skirmish order | skirmish [line] | skirmishers | open order"),
}
_FIGHT = (
    "combat/contact/battle/fighting/a+fight/fights/action/engagement/any+fight/any+fighting"
    "/a+general+engagement/a+battle"
)
STANCES: dict[Stance, tuple[str, ...]] = {
    Stance.AVOID: _phrases(
        f"avoid/avoiding [all/any] {_FIGHT} | avoid/avoiding {_FOE} | no fighting"
        f" | without fighting"
        f" | {_DO_NOT} fight | {_DO_NOT} get [drawn] into/involved+in {_FIGHT} | keep your distance"
        f" | {_DO_NOT} get engaged/involved "
        f" | keep/stay/keeping/staying out of {_FIGHT}/trouble"
    ),
    Stance.HALT: _phrases(
        f"do not attack | {_DO_NOT} attack/engage/charge [{_FOE}/anything/anyone]"
        f" | {_DO_NOT} start/pick/seek {_FIGHT} | without engaging/attacking"
        f" | no charging/attacking"
    ),
    Stance.ENGAGE: _phrases(
        f"engage on contact | seek/seeking [out] {_FIGHT}/enemy"
        f" | attack/engage/attacking/engaging/fight/charge {_FOE}/anything/anyone/whatever/whoever"
        " you+meet/you+find/you+see/in+your+way/on+way/on+sight | attack/engage on sight/contact"
    ),
}
_GUNS = "guns/gunfire/firing/cannon/cannons/fighting/shooting/artillery/sound+of+guns/any+guns"
_OMENS = {
    Omen.GUNS: f"you hear {_GUNS} | {_GUNS} is/are heard | {_GUNS} start/starts/open+up",
    Omen.CONTACT: f"[you] meet/see/sight/spot/find/encounter/contact/run+into/bump+into {_FOE}"
    f" | [you] make contact [with+enemy] | contact [is+made] | [you] meet resistance"
    f" | you are opposed"
    f" | {_FOE} appears/appear/approaches/shows+up/is+sighted/is+seen/comes/comes+near/advances",
    Omen.ATTACKED: "[you+are/you+re/you+get/you+be] [hard]"
    " attacked/pressed/engaged/charged/fired+on"
    f" | [you] [come/are] under fire/attack | {_FOE} attacks/attack/charges [you]",
}
_POINTS = {"north": "n", "south": "s", "east": "e", "west": "w"}
_POINTS |= {f"{a}-{b}": a[0] + b[0] for a in ("north", "south") for b in ("east", "west")}

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"

_VALUED: dict[str, dict[object, str | tuple[str, ...]]] = {
    "FORMATION": dict(FORMATIONS.items()),
    "STANCE": dict(STANCES.items()),
    "OMEN": dict(_OMENS.items()),
    "ON_OMEN": {
        Omen.CONTACT: "on/upon [first] contact | on/upon meeting/sighting/seeing enemy",
        Omen.GUNS: f"on/upon hearing {_GUNS} | at/on sound of guns/gunfire/firing",
    },
    "BEARING": {
        point: " | ".join(
            f"[due] {form}{end}"
            for form in {point, point.replace("-", "")}
            for end in ("", "ern", "ward", "wards")
        )
        + f" | {short}" * (len(short) > 1)
        for point, short in _POINTS.items()
    },
    "SIDE": {side: f"{side} [flank/wing/side]" for side in ("right", "left", "rear", "front")},
    "SIDE_OF": {
        "right": "right [flank/side] of",
        "left": "left [flank/side] of",
        "rear": "behind | rear of | short of",
        "front": "[in] front of | ahead of | beyond",
        "beside": "beside | next to | alongside | close to",
    },
    "MEASURE": {
        1000: "km/kms/kilometre/kilometres/kilometer/kilometers/k",
        1: "m/metres/meters/metre/meter/yards",
        1609: "mile/miles",
        None: "hex/hexes",
    },
    "LENGTH": {
        1000: "a/one km/kilometre/kilometer",
        2000: "two km/kilometres/kilometers",
        500: "half a km/kilometre/kilometer",
        1609: "a/one mile",
        800: "half a mile",
    },
    "NUMBER": dict(enumerate(_NUMBERS.split(), start=1)),
    "SPAN": {60: "minutes/minute/min/mins", 3600: "[an] hour | hours", 1800: "half an hour"},
    "TIME": {
        hour * 3600 + past: f"{before} {word}/{(hour - 1) % 12 + 1} {after}"
        for hour in range(6, 18)
        for word in [_NUMBERS.split()[(hour - 1) % 12]]
        for past, before, after in ((0, "", "o+clock/oclock"), (1800, "half past", "[o+clock]"))
    },
    "SHARE": {
        share: f"{words} [of] [your+men/your+strength]"
        for share, words in (
            (50, "half"),
            (33, "a/one third"),
            (25, "a/one quarter"),
            (20, "a fifth"),
        )
    },
    "HEAVY_LOSS": {
        20: "[your] losses/casualties are/get/become [too] heavy/high/severe/serious"
        " | you take/suffer heavy losses/casualties"
    },
    "HELD": {
        True: "is ours/taken/captured/secure/secured | has been taken/captured",
        False: "is lost | is [enemy] held/occupied/defended [by+enemy] | is in enemy hands",
    },
}

EMPHASIS = _phrases(
    "is/are to | will | shall | must | should | ok | okay | right then | tell | order | to general"
    " | along/by/down/up road | with both divisions | with everything"
    " | with all your force/strength"
    " | you are to | you re to | you will/must/should/shall | i want/need/order you to"
    " | i d like you to"
    " | kindly | be so good as to | could/can/would you | at once | immediately | now"
    " | right away/now"
    " | forthwith | without delay | straight [away] | directly | quickly | asap"
    " | at all costs | just"
    " | with all speed/haste | at best/full/top speed"
    " | as fast/soon/quickly as possible/you+can | both"
    " | about | roughly | general | sir | thanks | thank you | for now"
    " | until further orders/notice"
    f" | with your [whole] {_MEN} | first | also | together | and await [further] orders"
    " | where you are | go and | hurry up and | generals | whatever you do | in good order"
)
"""Courtesy, and urging to do what would be done anyway. It changes no order."""


def _table() -> dict[Key, list[tuple[str, object]]]:
    table: dict[Key, list[tuple[str, object]]] = {}
    entries: list[tuple[str, object, tuple[str, ...]]] = [
        *(
            (terminal, value, _phrases(listed) if isinstance(listed, str) else listed)
            for terminal, values in _VALUED.items()
            for value, listed in values.items()
        ),
        *((terminal, None, phrases) for terminal, phrases in PHRASES.items()),
        ("EMPHASIS", None, EMPHASIS),
    ]
    for terminal, value, phrases in entries:
        for phrase in filter(None, phrases):
            key = tuple(word.plain for word in words_of(phrase))
            table.setdefault(key, []).append((terminal, value))
    return table


TERMINALS = _table()
"""For each phrase, the terminals that it can be, each with its value."""
