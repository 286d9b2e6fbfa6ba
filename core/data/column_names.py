"""What a column's name says about its role."""

import re
from collections.abc import Iterable

_PERSON = (
    "patient|subject|subj|participant|respondent|student|pupil|customer|client|employee|member"
    "|passenger|person|user|player|individual"
)
_NUMBERED = (
    f"{_PERSON}|obs|observation|case|sample|specimen|record|row|item|entry|serial|account|order"
    "|invoice|ticket|card|roll|registration|reference|ref|product|store|id"
)
_NUMBER = r"(number|num\.?|no\.?|nr\.?|#|code|key)"
ID_NAME = re.compile(r"(?i:(^|[\W_])(uu)?id$|^id[\W_])|[a-z\d](ID|Id)$")
#: Whole numbers under such a name are no amounts, even if they repeat.
CODE_NAME = re.compile(
    rf"(?i)(.*[\W_])?(({_NUMBERED})[\W_]*{_NUMBER}|(zip|fips|isbn|ssn|sku|plz)([\W_]?code|\d+)?"
    rf"|(post|postal|area|pin|bar)[\W_]?code|(tele)?phone[\W_]*{_NUMBER}|code[\W_]postal"
    r"|postleitzahl|c[oó]digo[\W_]postal|kod[\W_]pocztowy|irányítószám|邮编|邮政编码|郵便番号|学号)"
)
#: These mean an ID in the first column. Elsewhere, “student” may be a yes or no.
PERSON_NAME = re.compile(rf"(?i)({_PERSON})\.?")
#: Such a name means an ID only if no value repeats: NO is also a gas.
COUNTER_NAME = re.compile(
    r"(?i:#|№|no\.?|nr\.?|n°|lp\.?|index|idx|row ?(names?|number)?|unnamed: 0|s(r|l)?\.? ?no\.?"
    r"|obs\.?|observation|case|sample|specimen|record|item|entry|serial|(tele)?phone"
    rf"|{_PERSON}|(data[\W_]?)?point|pt\.?|object|instance|example"
    r"|номер|№ ?п/п|sorszám|序号|编号|番号|번호|.*[\W_](no\.?|nr\.?|code|number)|[a-z]+id)"
)
_LABEL_NAME = re.compile(
    r"(?i:(.*[\W_])?(class|classes|label|labels|species|target|cluster|category|group|variety)"
    r"|outcome|diagnosis|klasa|klasse|classe|clase|osztály|класс|类别|标签)"
)
#: These mean classes even with many numbers, whereas a target or a label may be an amount.
CLASS_NAME = re.compile(r"(?i:class|species|cluster|category)")
#: As in “students per class” and “n_species”.
AMOUNT_NAME = re.compile(r"(?i:(^|[\W_])(per|n|num|number[\W_]of)[\W_])")
DATE_NAME = re.compile(
    r"(?i:(.*[\W_])?(date|datetime|timestamp)|date[\W_].*|datum|dátum|дата|日期)"
)
TIME_NAME = re.compile(
    r"(?i)(?<![a-z])date|born|birth_?day|created|updated|[_ ](at|on)$|^(dob|day|when)$"
)

# What Qualtrics, SurveyMonkey, LimeSurvey, SoSci Survey, KoboToolbox and Microsoft Forms write
# beside the answers, in small letters and without spaces or signs.
_ONLY_IN_SURVEYS = re.compile(
    "responseid|collectorid|durationinseconds|recordeddate|distributionchannel"
    "|submitdate|datesubmitted|lastpage|startlanguage|questnnr|validationstatus|submittedby"
)
_ALSO_IN_SURVEYS = re.compile(
    r"(start|end|lastmodified)(date|time)?|started|date(stamp|started|lastaction)|timestamp"
    r"|status|responsetype|progress|finished|ipaddr(ess)?|email(address)?"
    r"|recipient.*|(first|last)name|external(data)?reference|customdata\d*|(user)?language"
    r"|location(latitude|longitude|accuracy)|q(recaptcha|relevantid|ballotbox|totalduration).*"
    r"|.*(firstclick|lastclick|pagesubmit|clickcount)|seed|token|ref(url)?|interviewtime|totaltime"
    r"|serial|mode|time(\d{3}|sum|rsi)|mailsent|lastdata|qviewer|maxpage|miss(ing|rel)|degtime"
    r"|respondentid|submissiontime|version|index"
)
_FEWEST_METADATA = 3


def is_id_name(name: str, is_whole: bool) -> bool:
    names = (CODE_NAME, PERSON_NAME, COUNTER_NAME) if is_whole else ()
    return bool(ID_NAME.search(name)) or any(each.fullmatch(name) for each in names)


def is_label_name(name: str) -> bool:
    return bool(_LABEL_NAME.fullmatch(name)) and not AMOUNT_NAME.search(name)


def survey_metadata(names: Iterable[str]) -> set[str]:
    """The columns that a survey tool adds. In any other table, “Progress” is a measurement."""
    bare = {name: re.sub(r"[\W_]", "", name.lower()) for name in names}
    sure = {name for name, each in bare.items() if _ONLY_IN_SURVEYS.fullmatch(each)}
    found = sure and sure | {name for name, e in bare.items() if _ALSO_IN_SURVEYS.fullmatch(e)}
    return found if len(found) >= _FEWEST_METADATA else set()
