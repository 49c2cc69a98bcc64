"""Company names, without their legal forms."""

import re
from dataclasses import dataclass
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.folding import fold
from onefold.fields.strings import either, matches, not_ascii, replace, where
from onefold.fields.words import join_japanese, join_words, spelling_table, squeeze, to_words

PLACEHOLDERS = (
    "self employed", "unemployed", "retired", "no company", "company name", "test company", "private person",
    "individual", "физлицо", "физ лицо", "физическое лицо", "частное лицо", "個人", "自営業", "無職",
)  # fmt: skip
_LEADING = """
    llc, llp, ltd, gmbh, jsc, ojsc, cjsc, pjsc, ooo, oao, zao, pao, sarl, sas, sasu, eurl, uab, oy, the,
    inc, srl, sprl, bvba,
    ооо, оао, зао, пао, ао, нао, ип, чп, тоо, тов, ано, нко, фгуп, гуп, муп, одо,
    общество с ограниченной ответственностью, акционерное общество, открытое акционерное общество,
    закрытое акционерное общество, публичное акционерное общество, индивидуальный предприниматель
"""
_TRAILING = """
    ab, ag, as, bv, co, cv, ev, gk, kg, kk, lp, nv, ou, pc, sa, se, sl, ug, pty, pvt, mbh, and co, and cie, and ко,
    limited liability company, limited liability partnership, public limited company, private limited,
    aktiengesellschaft, gesellschaft mit beschränkter haftung, haftungsbeschränkt, société anonyme, sociedad anónima,
    kabushiki kaisha, kabushiki gaisha
"""
# Japanese writes no spaces, so these go wherever they stand.
_ANYWHERE = """
    株式会社, 有限会社, 合同会社, 合資会社, 合名会社, 一般社団法人, 一般財団法人, 公益社団法人, 公益財団法人, 社団法人,
    財団法人, 医療法人社団, 医療法人, 学校法人, 社会福祉法人, 特定非営利活動法人, npo法人, カブシキガイシャ,
    カブシキカイシャ, ユウゲンガイシャ, 股份有限公司, 有限公司
"""
_BRACKETED = spelling_table("""
    株式会社: 株 カ; 有限会社: 有 ユ; 合同会社: 同; 合資会社: 資; 合名会社: 名; 医療法人: 医; 一般社団法人: 一社;
    一般財団法人: 一財; 社団法人: 社; 財団法人: 財; 学校法人: 学; 社会福祉法人: 福
""")
# Legal forms somewhere, but more often part of a name. So are most of cleanco's two-letter forms.
_ORDINARY_WORDS = {"private", "unlimited", "ans", "asa", "cio", "dat", "ent", "etat", "sal", "sem", "sep", "teo", "vat"}


@dataclass(frozen=True)
class _Forms:
    leading: str
    trailing: str
    anywhere: str
    nothing_else: str


def clean_company(batch: Batch) -> Cleansed:
    forms = _forms(tuple(batch.field.legal_forms))
    italian = where(batch.folded, matches(batch.written, r"\bSpA\b"), lambda found: replace(found, r"\bspa\b", "s p a"))
    names = _words(italian)
    bare = where(names, not_ascii(names), lambda rest: where(rest, forms.anywhere, lambda found: _cut(found, forms)))
    bare = replace(replace(bare, forms.trailing), forms.leading)
    only_forms = matches(names, forms.nothing_else)
    keys = _join_initials(where(bare, only_forms, lambda _: names.filter(only_forms)))
    return Cleansed(keys, {PLACEHOLDER: matches(keys, "^(?:and ?)+$")})


def _cut(names: pa.Array, forms: _Forms) -> pa.Array:
    return join_japanese(squeeze(pc.replace_substring_regex(names, forms.anywhere, " ")))


def _words(folded: pa.Array) -> pa.Array:
    folded = where(folded, r"\([^\x00-\x7f]{1,2}\)|^[株有カユ]\)|\([株有カユ]$", _spell_out_brackets)
    names = to_words(pc.replace_substring(replace(folded, r" \+ ", "&"), "&", " and "))
    names = replace(names, "^000( [а-я])", r"ооо\1", needs="0")
    return replace(names, "([^ ]{2}) (?:und|et|и) ([^ ]{2})", r"\1 and \2")


def _spell_out_brackets(folded: pa.Array) -> pa.Array:
    folded = replace(replace(folded, r"^([株有カユ]\))", r"(\1"), r"(\([株有カユ])$", r"\1)")
    for short, form in _BRACKETED.items():
        folded = pc.replace_substring(folded, f"({short})", form)
    return folded


def _join_initials(names: pa.Array) -> pa.Array:
    """J P Morgan is JP Morgan."""

    def in_script(names: pa.Array, letter: str) -> pa.Array:
        def initial(words: pa.Array) -> Flags:
            return matches(words, f"^{letter}$")

        return where(names, f"(?:^| ){letter} {letter}(?: |$)", lambda found: join_words(found, initial, initial))

    return where(in_script(names, "[a-z]"), not_ascii(names), lambda rest: in_script(rest, "[а-я]"))


def _spellings(forms: list[str]) -> set[str]:
    """Each form as words, with its initials joined, and spelt out as initials."""
    words = _words(fold(pa.array(forms, pa.string())))
    found = {*words.to_pylist(), *_join_initials(words).to_pylist()} - {""}
    return found | {" ".join(form) for form in found if len(form) <= 5 and form.isalpha() and form != "the"}


@cache
def _forms(own: tuple[str, ...]) -> _Forms:
    from cleanco.termdata import terms_by_country, terms_by_type

    known = [term for terms in (*terms_by_type.values(), *terms_by_country.values()) for term in terms]
    letters = {term: re.sub(r"\W", "", term) for term in known}
    safe = [term for term in known if len(letters[term]) > 2 and letters[term] not in _ORDINARY_WORDS]
    japanese = [form for form in own if re.search("[\u3000-\u9fff]", form)]
    leading = _spellings([*_LEADING.split(","), *own])
    # A spa is a business; S.p.A. and SpA are a legal form.
    trailing = leading | _spellings([*_TRAILING.split(","), *safe]) - {"spa"}
    anywhere = either(_spellings([*_ANYWHERE.split(","), *japanese]))
    return _Forms(
        leading=f"^(?:{either(leading)} )+",
        trailing=f"(?: {either(trailing)})+$",
        anywhere=f"(?:{anywhere})+",
        nothing_else=f"^(?:{either([*trailing, 'spa'])}(?: |$)|{anywhere} ?)+$",
    )
