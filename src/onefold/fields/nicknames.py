"""Which given names are familiar forms of which. This is evidence for scoring; it makes no two keys equal."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode

_RUSSIAN = """
    александр: саша шура саня; александра: саша шура саня; алексей: леша алеша; анастасия: настя ася; анатолий: толя;
    андрей: андрюша; анна: аня нюра анюта; антон: антоша тоша; антонина: тоня; артем: тема; борис: боря; вадим: вадик;
    валентин: валя; валентина: валя; валерий: валера; валерия: лера; варвара: варя; василий: вася; вероника: ника;
    виктор: витя; виктория: вика; виталий: виталик; владимир: вова володя; владислав: влад слава; вячеслав: слава;
    галина: галя; геннадий: гена; георгий: гоша жора; григорий: гриша; даниил: даня данила; дарья: даша;
    дмитрий: дима митя; евгений: женя; евгения: женя; екатерина: катя катерина; елена: лена алена; елизавета: лиза;
    иван: ваня; илья: илюша; ирина: ира; константин: костя; ксения: ксюша; лариса: лара; лев: лева; леонид: леня;
    лидия: лида; любовь: люба; людмила: люда мила люся; максим: макс; маргарита: рита; мария: маша маруся;
    михаил: миша; надежда: надя; наталья: наташа наталия; наталия: наташа; николай: коля; оксана: ксюша; ольга: оля;
    павел: паша; петр: петя; полина: поля; раиса: рая; роман: рома; светлана: света; семен: сема; сергей: сережа;
    софья: соня софия; софия: соня; станислав: стас; степан: степа; тамара: тома; татьяна: таня; тимофей: тима;
    федор: федя; эдуард: эдик; юлия: юля; юрий: юра; яков: яша; ярослав: ярик слава; марина: мариша;
    алина: аля; нина: ниночка; вера: верочка; олег: олежка; игорь: игорек; кирилл: киря; денис: деня; егор: егорка;
    никита: ник; кристина: кристи; карина: кара; руслан: русик
"""
# Short forms that are written but not spoken.
_ABBREVIATED = """
    william: wm willm; charles: chas; james: jas; george: geo; thomas: thos; john: jno; joseph: jos; robert: robt;
    richard: richd; edward: edw edwd; samuel: saml; benjamin: benj; daniel: danl; alexander: alexr; frederick: fredk;
    nathaniel: nathl; andrew: andw; michael: michl; henry: hy; elizabeth: eliz elizth; margaret: margt;
    catherine: cath; maria: ma; francisco: fco; francisca: fca; antonio: anto; manuel: mnl; guadalupe: gpe;
    guillermo: gmo; fernando: fdo; santiago: stgo; abdul: abd; sheikh: sk; mosammat: mst most
"""
_MOHAMMAD = """
    mohammad mohammed mohamed mohamad muhammad muhammed muhamad muhamed mohammod mohd muhd mhd moh md
"""


def _listed(table: str) -> dict[str, list[str]]:
    return {name.strip(): shorts.split() for name, shorts in (entry.split(":") for entry in table.split(";"))}


RUSSIAN_NAMES = _listed(_RUSSIAN)


@cache
def _table() -> tuple[pa.Array, Flags]:
    """The known names, and which two are akin. A last row and column stand for any other name."""
    from nicknames import NickNamer

    lists: list[tuple[str, Iterable[str]]] = [(name, _MOHAMMAD.split()) for name in _MOHAMMAD.split()]
    lists += [*RUSSIAN_NAMES.items(), *_listed(_ABBREVIATED).items(), *NickNamer().nickname_lookup.items()]
    pairs = [(name, short) for name, shorts in lists for short in shorts if name != short]
    codes, names = encode(pa.array([name for pair in pairs for name in pair]))
    akin = np.zeros((len(names) + 1,) * 2, dtype=bool)
    akin[codes[::2], codes[1::2]] = akin[codes[1::2], codes[::2]] = True
    return names, akin


@cache
def known_given_names() -> frozenset[str]:
    return frozenset(_table()[0].to_pylist())


def nickname_codes(keys: pa.Array) -> Ints:
    """What `are_nicknames` knows each given-name key by."""
    return pc.index_in(keys, _table()[0]).fill_null(-1).to_numpy()


def are_nicknames(one: Ints, other: Ints) -> Flags:
    """Whether, in each pair, one name is a familiar form of the other."""
    return _table()[1][one, other]
