"""What a form or a mailing list holds in place of a person's name. Patterns are for cleansed names."""

from functools import cache

from onefold.fields.folding import fold_texts

_QUALIFIERS = """
    the to our a dear current present new valued loyal postal legal primary account card policy home property business
    walk in walkin cash retail online web unknown unnamed unidentified anonymous default generic test guest name
    an die den der alle lieber werter unbekannter le la cher chere el al estimado sr senor gentile de aan уважаемый
    новый розничный частный
"""
_NOUNS = """
    residents? occupants? occupiers? homeowners? tenants? customers? clients? cardholder accountholder policyholder
    subscriber addressee recipient member visitor user owner withheld confidential undisclosed
    bewohner hausbewohner haushalte eigentumer mieter laufkunde barkunde barverkauf laufkundschaft anonym
    occupante proprietaire locataire anonyme residente ocupante propietario cliente invitado anonimo consumidor morador
    bewoners? klant клиент покупатель гость жилец абонент пользователь
"""
_PHRASES = (
    "name withheld( by request| on request)?|to whom it may concern|sir( or)? madam|head of household|walk ?in"
    "|no name given|not disclosed|publico( en)? general|sin nombre|sem nome|sans nom|ohne namen?"
    "|частное лицо|физическое лицо"
)
_JAPANESE = ("お客", "お客さま", "ご担当者", "担当者", "世帯主", "居住者", "ゲスト", "匿名希望", "顾客", "客户", "고객")
# These are also surnames, so few words may stand before them: A Holder and Al Guest are people.
_SURNAMES = "(?:guest|householder|holder|patient|gast|kunde)"
_BEFORE_SURNAMES = "(?:(?:to|the|our|dear|current|new|valued|account|card|policy|walk in|unknown|test|lieber) )"


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


@cache
def stand_ins(kind: str) -> str:
    """A pattern for the stand-ins in a field of this type."""
    qualifier, noun = _any(_QUALIFIERS), _any(_NOUNS)
    before = f"{_BEFORE_SURNAMES}{'+' if kind == 'family_name' else '*'}"
    one = f"(?:(?:{qualifier} )*{noun}(?: actuel| actual| final| atual)?|{before}{_SURNAMES})"
    # Current Resident may be split into a given and a family name.
    halves = "|current|valued" if kind == "given_name" else ""
    return rf"^(?:{one}(?: (?:or )?{one})?(?: ?\d+)?|{_PHRASES}|{'|'.join(fold_texts(*_JAPANESE))}{halves})$"
