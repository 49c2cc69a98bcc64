"""Company names, without their legal forms."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Bytes, Flags, utf8_bytes
from onefold.fields import legal_forms
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.folding import fold, fold_texts
from onefold.fields.strings import (
    each,
    either,
    holding,
    holding_bytes,
    holding_text,
    is_any,
    is_letter,
    joined,
    lengths,
    matches,
    may_start_with,
    not_ascii,
    replace,
    sparse,
    split_at,
    where,
)
from onefold.fields.words import SPACE, join_japanese, join_words, squeeze, to_words, without_lost_letters

PLACEHOLDERS = (
    "self employed", "unemployed", "retired", "no company", "company name", "test company", "private person",
    "individual", "физлицо", "физ лицо", "физическое лицо", "частное лицо", "個人", "自営業", "無職",
)  # fmt: skip
_CONNECTOR = "(?:and|of|for|the|de|da|do|von|van)"
_DOTTED = r"\b[a-z](?:\.[a-z]){2,}\b"
_DOTTED_AFTER_LETTER = r"( [a-z],? )([a-z](?:[./][a-z])+)\b"
_CAPITALS = rf"\b{either(['SpA', *map(str.upper, legal_forms.WORDS_OR_INITIALS)])}\b"


@dataclass(frozen=True)
class _Forms:
    """Patterns for the legal forms in a name's words."""

    usual: dict[str, str]
    """Each spelling's usual form."""
    spellings: frozenset[str]
    """What `nothing_else` can start with."""
    leaders: frozenset[str]
    """What `leading` and `doubtful_leading` can start with."""
    leading: str
    doubtful_leading: str
    trailing: str
    anywhere: str
    unspaced: list[str]
    """The forms in `anywhere`, shortest first."""
    nothing_else: str
    """A name made only of forms."""
    short: str
    """A form so short that it may as well be a name or initials, such as Sa."""

    def mark(self, dropped: str) -> str | None:
        """The forms among these words, each in its usual spelling."""
        words, found = dropped.split(), set()
        while words:
            length = next((size for size in range(len(words), 0, -1) if " ".join(words[:size]) in self.usual), 1)
            found.update(self.usual.get(" ".join(words[:length]), "").split())
            words = words[length:]
        return " ".join(sorted(found)) or None


def clean_company(batch: Batch) -> Cleansed:
    forms = _forms(tuple(batch.field.legal_forms))
    folded = _with_dotted_runs_joined(without_lost_letters(batch.folded), forms)
    names = _words(_with_capitals_spaced(folded, batch.written))
    # The scripts that are written without spaces take three bytes a letter.
    has_inner = matches(names, forms.anywhere, (utf8_bytes(names)[1] >= 0xE0).any() & not_ascii(names))
    inner = sparse(names, has_inner, lambda found: _inner_forms(found, forms)).fill_null("")
    bare, tail = _without_trailing(where(names, has_inner, lambda found: _without_inner(found, forms)), forms)
    head, bare, is_final = _without_leading(bare, tail, forms)
    only_forms = matches(names, forms.nothing_else, may_start_with(names, forms.spellings))
    # A name made only of forms stays whole, unless the first may be a name: SAS Ltd is SAS.
    bare = where(bare, only_forms, lambda _: replace(names.filter(only_forms), f"^({forms.short}) .*", r"\1"))
    keys, dropped = _join_initials(bare), joined(head, inner, tail, separator=" ")
    marks = sparse(dropped, (lengths(dropped) > 2) & ~only_forms, each(forms.mark))
    return Cleansed(
        keys, {PLACEHOLDER: matches(keys, "^(?:and ?)+$", holding_text(keys, "and"))}, marks=marks, is_final=is_final
    )


def _with_dotted_runs_joined(folded: pa.Array, forms: _Forms) -> pa.Array:
    """Keep dotted initials from being read as part of a form: U.S.A. has no S.A., and Fund A S.A. no A.S.A."""

    def unless_form(run: re.Match[str]) -> str:
        return run[0] if run[0].replace(".", " ") in forms.usual else run[0].replace(".", "")

    def if_form(found: re.Match[str]) -> str:
        letters = found[2][::2]
        return found[1] + letters if letters in forms.usual else found[0]

    def join(name: str) -> str:
        return re.sub(_DOTTED_AFTER_LETTER, if_form, re.sub(_DOTTED, unless_form, name))

    chosen = matches(folded, f"{_DOTTED}|{_DOTTED_AFTER_LETTER}", holding_bytes(folded, _is_inner_dot))
    return where(folded, chosen, each(join))


def _is_inner_dot(data: Bytes) -> Flags:
    """Where a dot or slash has a letter straight after it."""
    return is_any(data[:-1], "./") & is_letter(data[1:])


def _with_capitals_spaced(folded: pa.Array, written: pa.Array) -> pa.Array:
    """SpA and SIA are forms where Spa and Sia are words. Spaced out, they read as S.p.A. and S.I.A. do."""

    def spell_out(both: str) -> str:
        name, _, typed = both.rpartition("\0")
        for word in re.findall(_CAPITALS, typed):
            name = re.sub(rf"\b{word.lower()}\b", " ".join(word.lower()), name)
        return name

    shown = matches(written, _CAPITALS, holding_bytes(written, _may_be_initials))
    # In a name that is all capitals they show nothing, except in Latvia's SIA "Quillon".
    shown[shown] = matches(written.filter(shown), r'[a-z]|^SIA "')
    return where(folded, shown, lambda found: each(spell_out)(joined(found, written.filter(shown), separator="\0")))


def _may_be_initials(data: Bytes) -> Flags:
    """Where two capitals have one letter between them, as in SpA and SIA."""
    is_capital = data - np.uint8(ord("A")) < 26
    return is_capital[:-2] & (data[1:-1] >= ord("A")) & is_capital[2:]


def _without_trailing(names: pa.Array, forms: _Forms) -> tuple[pa.Array, pa.Array]:
    """Each name, and the forms that followed it."""
    bare = replace(names, forms.trailing)
    # A name does not end in "and": in Tan & Sa, the last word is a partner.
    unfinished = matches(bare, f" {_CONNECTOR}$", lengths(bare) < lengths(names))
    if unfinished.any():
        # The underscore hides that word from the pattern.
        tied = replace(names.filter(unfinished), f"( {_CONNECTOR}) ({forms.short}(?: |$))", r"\1_\2")
        bare = where(bare, unfinished, lambda _: pc.replace_substring(replace(tied, forms.trailing), "_", " "))
    return split_at(names, lengths(bare))


def _without_leading(names: pa.Array, tail: pa.Array, forms: _Forms) -> tuple[pa.Array, pa.Array, Flags]:
    """The forms before each name, the name, and whether it starts with what only looks like a form."""
    led = matches(names, f"{forms.leading}|{forms.doubtful_leading}", may_start_with(names, forms.leaders))
    bare = where(names, led, lambda found: pc.replace_substring_regex(found, forms.leading, ""))
    doubtful = matches(bare, forms.doubtful_leading, led)
    is_name = doubtful.copy()
    if doubtful.any():
        # With a form at the end, the first word belongs to the name, except in PT Quillon Tbk and Oy Quillon Ab.
        halves = joined(bare.filter(doubtful), tail.filter(doubtful), separator="|")
        is_name[doubtful] = each(forms.mark)(tail.filter(doubtful)).is_valid().to_numpy(zero_copy_only=False)
        is_name[doubtful] &= ~matches(halves, r"^p ?t .*\|.* tbk|^oy .*\| (?:ab|ltd)$")
        is_name[doubtful] |= matches(halves, rf"{forms.doubtful_leading}(?:{either(legal_forms.GENERIC.split())} ?)+\|")
        bare = where(
            bare, doubtful & ~is_name, lambda found: replace(replace(found, forms.doubtful_leading), forms.leading)
        )
    return *split_at(names, lengths(names) - lengths(bare)), is_name


def _inner_forms(names: pa.Array, forms: _Forms) -> pa.Array:
    """The longest form inside each name. Searching for the few that occur is far quicker than capturing any."""
    text = utf8_bytes(names)[1].tobytes().decode()
    present = [form for form in forms.unspaced if form in text]
    longest = np.zeros(len(names), dtype=np.int32)
    for place, form in enumerate(present):
        longest[holding_text(names, form)] = place
    return pa.array(present).take(longest)


def _without_inner(names: pa.Array, forms: _Forms) -> pa.Array:
    return join_japanese(squeeze(pc.replace_substring_regex(names, f"{forms.anywhere}+", " ")))


def _words(folded: pa.Array) -> pa.Array:
    bracketed = r"\([^\x00-\x7f]{1,2}\)|^[株有カユ주]\)|\([株有カユ주]$"
    folded = where(folded, holding(folded, "()"), lambda found: where(found, bracketed, _spell_out_brackets))
    names = to_words(pc.replace_substring(replace(folded, r" \+ ", "&", needs="+"), "&", " and "))
    names = replace(names, "^000( [а-я])", r"ооо\1", needs="0")
    foreign = holding_text(names, " und ", " et ", " и ")
    return where(names, foreign, lambda found: replace(found, "([^ ]{2}) (?:und|et|и) ([^ ]{2})", r"\1 and \2"))


def _spell_out_brackets(folded: pa.Array) -> pa.Array:
    folded = replace(replace(folded, r"^([株有カユ주]\))", r"(\1"), r"(\([株有カユ주])$", r"\1)")
    for short, form in legal_forms.entries(legal_forms.BRACKETED).items():
        folded = pc.replace_substring(folded, f"({short})", form)
    return folded


def _join_initials(names: pa.Array) -> pa.Array:
    """J P Morgan is JP Morgan."""

    def in_script(names: pa.Array, letter: str) -> pa.Array:
        def initial(words: pa.Array) -> Flags:
            return matches(words, f"^{letter}$")

        return where(names, f"(?:^| ){letter} {letter}(?: |$)", lambda found: join_words(found, initial, initial))

    def join(found: pa.Array) -> pa.Array:
        return where(in_script(found, "[a-z]"), not_ascii(found), lambda rest: in_script(rest, "[а-я]"))

    return where(names, _has_short_word(names), join)


def _has_short_word(names: pa.Array) -> Flags:
    """Whether a word after the first has at most two bytes, as an initial does."""
    offsets, data = utf8_bytes(names)
    ends = np.append(data == SPACE, [True] * 3)
    ends[offsets] = True
    return holding_bytes(names, lambda _: (data == SPACE) & (ends[2:-1] | ends[3:]))


def _spellings(forms: dict[str, str]) -> dict[str, str]:
    """Every spelling of these forms as cleansed words, with its usual form. A short word may be spaced: g m b h."""
    found: dict[str, str] = {}
    words = _words(fold(pa.array(list(forms), pa.string())))
    for written, whole, usual in zip(words.to_pylist(), _join_initials(words).to_pylist(), forms.values(), strict=True):
        is_short = len(whole.split()) <= 3
        ways = [
            {word, " ".join(word) if is_short and len(word) <= 5 and word != "the" else word} for word in whole.split()
        ]
        found |= dict.fromkeys([written, *map(" ".join, product(*ways))], usual)
    return {spelling: usual for spelling, usual in found.items() if spelling}


@cache
def _forms(own: tuple[str, ...]) -> _Forms:
    def listed(table: str) -> dict[str, str]:
        return _spellings(legal_forms.entries(table))

    def not_words(forms: dict[str, str]) -> dict[str, str]:
        return {spelling: usual for spelling, usual in forms.items() if spelling not in legal_forms.WORDS}

    declared = _spellings({form: re.sub(r"\W", "", folded) for form, folded in zip(own, fold_texts(*own), strict=True)})
    leading = declared | listed(legal_forms.LEADING)
    doubtful = not_words(listed(legal_forms.DOUBTFUL_LEADING))
    trailing = not_words(_spellings(legal_forms.library_forms()) | listed(legal_forms.TRAILING))
    trailing = declared | trailing | listed(legal_forms.LEADING) | doubtful
    unspaced = {form: usual for form, usual in declared.items() if re.search("[\u3000-\u9fff\uac00-\ud7af]", form)}
    unspaced |= {form: usual for form, usual in listed(legal_forms.ANYWHERE).items() if form.count(" ") < 2}
    short = {form for form in trailing if len(form) == 2 or form in doubtful} - {"co"}
    return _Forms(
        usual=trailing | unspaced,
        spellings=frozenset([*trailing, *unspaced, "spa"]),
        leaders=frozenset(f"{form} " for form in leading | doubtful),
        leading=f"^(?:{either(leading)} )+",
        doubtful_leading=f"^{either(doubtful)} ",
        trailing=f"(?: {either(trailing)})+$",
        anywhere=either(unspaced),
        unspaced=sorted(unspaced, key=lambda form: (len(form), form)),
        nothing_else=f"^(?:{either([*trailing, 'spa'])}(?: |$)|{either(unspaced)} ?)+$",
        short=either(form for form in short if " " not in form),
    )
