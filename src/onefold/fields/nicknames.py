"""Which given names are familiar forms of which. This is evidence for scoring; it makes no two keys equal."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, whole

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
RUSSIAN_NAMES = {name.strip(): shorts.split() for name, shorts in (entry.split(":") for entry in _RUSSIAN.split(";"))}


@cache
def _pairs() -> pa.Array:
    from nicknames import NickNamer

    pairs = [(name, short) for name, shorts in RUSSIAN_NAMES.items() for short in shorts]
    pairs += [(name, short) for name, shorts in NickNamer().nickname_lookup.items() for short in shorts]
    return pa.array([f"{one}|{other}" for pair in pairs for one, other in (pair, pair[::-1]) if one != other])


def are_nicknames(left: pa.Array, right: pa.Array) -> Flags:
    """Whether, in each pair of given-name keys, one is a familiar form of the other."""
    joined = pc.binary_join_element_wise(whole(left).cast(pa.string()), whole(right).cast(pa.string()), "|")
    return pc.is_in(joined, _pairs()).to_numpy(zero_copy_only=False)
