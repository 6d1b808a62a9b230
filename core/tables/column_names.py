"""What a column's name says about its role. A name is only a hint: its values have to agree."""

import re
import unicodedata
from typing import Literal

# How surely a name marks an identifier:
# - "person": those who are measured, as in `participant` or `PatientNo`
# - "subject": the same, in a word that may also name a category or a count, as in `subject` or `Chick`
# - "cluster": what cases share, as in `school`, which with few values is an ordinary category
# - "key": any other `…_id`
# - "code": a code for something other than the case, as in `zip`
# - "number": any other `… number`
# - "row": a row's place, or no name at all
IdentifierHint = Literal["person", "subject", "cluster", "key", "code", "number", "row"]


def _plain(text: str) -> str:
    """Without case or accents, so that `Élève` is `eleve`."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _any_of(words: str) -> str:
    """A pattern for one of these words, each of which may be a pattern itself."""
    return f"(?:{'|'.join(map(_plain, words.split()))})"


_INNER_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+°?|\d+|#")
_PERSON = _any_of(
    "patient participant respondent student pupil person individual customer client user employee volunteer subj "
    "ppt pid sid uid mrn ssn subjid usubjid ptid proband versuchsperson vp vpn teilnehmer schüler kunde matrikel "
    "étudiant élève individu répondant personne paciente participante estudiante alumno aluno individuo cliente "
    "paziente partecipante studente deelnemer proefpersoon leerling pacjent uczestnik deltagare hasta katılımcı "
    "öğrenci пациента? участника? испытуем(?:ый|ого) студента? респондента? ασθενής 患者 病人 被试 受试者 学生 学号 "
    "被験者 参加者 환자 참가자"
)
_SUBJECT = _any_of(
    "subject sujet sujeto sujeito soggetto субъект animal chick rat mouse dog cat cow pig sheep bird fish rabbit "
    "horse mare plant tree seed child infant baby player athlete driver worker member donor speaker rater judge pat pt"
)
_CLUSTER = _any_of(
    "plot block litter brood herd family household school clinic hospital site centre center cluster batch lot mother "
    "pair couple dyad teacher firm company store specimen sample case unit"
)
_KEY = _any_of("id uuid guid key ident identifier identifiant identificador kennung 编号 編號 番号 번호")
_NUMBER = _any_of("no nr num number nummer numero numer n° # № номер αριθμός")
_CODE = _any_of("code codigo codice код κωδικός zip zipcode postcode plz phone telephone isbn")
_MARK = f"(?:{_KEY}|{_NUMBER}|{_CODE}|name)"
_OF = "(?:de|du|del|do|da|d|di)?"

# Matched against the name's words run together, so that spacing and capitals do not matter.
_RUN_TOGETHER: dict[IdentifierHint, re.Pattern[str]] = {
    "person": re.compile(
        f"(?:study|unique|anon)?(?:id|{_PERSON}(?:(?:e?n)?{_MARK}+)?|{_SUBJECT}{_KEY}|subject(?:{_NUMBER}|{_CODE}))"
        f"|{_KEY}{_OF}(?:{_PERSON}|{_SUBJECT})|(?:numero|номер|{_CODE}){_OF}{_PERSON}"
    ),
    "subject": re.compile(f"{_SUBJECT}{_MARK}?|{_NUMBER}{_OF}(?:{_PERSON}|{_SUBJECT})"),
    "key": re.compile(f"{_CLUSTER}{_KEY}|{_KEY}{_OF}{_CLUSTER}"),
    "cluster": re.compile(f"{_CLUSTER}{_MARK}?"),
    "row": re.compile(
        rf"{_NUMBER}|(?:row|obs|observation|record|serial|index){_NUMBER}?|rownames?|seat|sno|slno|αα|序号"
        r"|column1|unnamed\d+|"
    ),
}
# Tried next, against the words with spaces between them.
_BY_WORD: dict[IdentifierHint, re.Pattern[str]] = {
    "key": re.compile(rf"(?:^| ){_KEY}(?: \d+)?$|^id |(?:编号|編號|番号)$"),
    "code": re.compile(f"(?:^| ){_CODE}(?: {_NUMBER})?$"),
    "number": re.compile(f" {_NUMBER}$|nummer$|^(?:numero|номер) "),
}
_SETTING = _any_of(
    "years? yr months? weeks? days? hours? minutes? time date dose age visit wave session trial period round quarter "
    "jahr monat woche tag zeit alter dosis année an mois semaine jour temps año mes semana día edad год день έτος 年"
)
_SETTING_WORD = re.compile(f"(?:^| ){_SETTING}(?: |$)")
_BACKGROUND = re.compile(f"{_SETTING}(?: {_NUMBER})?|{_any_of('sex gender male female geschlecht sexe sexo пол 性别')}")
_QUANTITY = re.compile(r"^[a-z](?: \d)?$|year|month|week|day|hour|time|dose|age\b|年|temp|conc|depth|dist|size|count")
_CATEGORY_WORD = re.compile(f"(?:^| ){_any_of('type group class category level treatment item question grade')}(?: |$)")
_OUTCOME = re.compile(_any_of("y target class label outcome response result grade price diagnosis survived"))
_OUTCOME_WORD = re.compile(
    "(?:^| )"
    + _any_of(
        "target outcome price sales salary wage revenue yield mpg churn churned attrition default defaulted fraud spam "
        "passed admit admitted approved died death survived disease diagnosis readmitted converted purchased species"
    )
    + "$"
)
_COUNT = re.compile(_any_of("freq frequency counts? n number anzahl häufigkeit effectif frecuencia"))
_BOOKKEEPING = re.compile(
    "(?:is|in) ?(?:test|train|training|valid|validation|holdout)(?: set)?|train|holdout|(?:cv |k ?)?fold(?: id)?"
    "|(?:train test|test train|data) split|(?:sample|sampling|survey) weights?|duration in seconds|filter"
)


def words_of(name: str) -> str:
    """`PatientNo.2` gives `patient no 2`."""
    spaced = name if name.islower() else _INNER_CAPITAL.sub(" ", name)
    return " ".join(_WORD.findall(_plain(spaced)))


def identifier_hint(name: str) -> IdentifierHint | None:
    words = words_of(name)
    together = words.replace(" ", "")
    for hint, pattern in _RUN_TOGETHER.items():
        if pattern.fullmatch(together):
            return hint
    return next((hint for hint, pattern in _BY_WORD.items() if pattern.search(words)), None)


def names_a_quantity(name: str) -> bool:
    """Something that may well run 1, 2, 3… and still be a measurement."""
    return bool(_QUANTITY.search(words_of(name)) or _SETTING_WORD.search(words_of(name)))


def names_a_category(name: str) -> bool:
    return bool(_CATEGORY_WORD.search(words_of(name))) or outcome_strength(name) > 0


def names_background(name: str) -> bool:
    """What a study records or sets, and seldom tries to predict: the year, the dose, the sex."""
    return bool(_BACKGROUND.fullmatch(words_of(name)))


def names_bookkeeping(name: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(words_of(name)))


def names_a_count(name: str) -> bool:
    return bool(_COUNT.fullmatch(words_of(name)))


def outcome_strength(name: str) -> int:
    """2 for the usual names of an outcome, 1 for a name that ends like one, and otherwise 0."""
    words = words_of(name)
    if _OUTCOME.fullmatch(words):
        return 2
    return 1 if _OUTCOME_WORD.search(words) else 0
