"""Email addresses. A mistyped one keeps its key, since it is still nearly the right one."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.domain import decode_idn, free_mail_domains
from onefold.fields.folding import fold
from onefold.fields.lookalikes import restore_scripts
from onefold.fields.strings import (
    among,
    flags,
    holding_bytes,
    is_any,
    is_digit,
    is_letter,
    joined,
    matches,
    not_ascii,
    replace,
    where,
    without,
)

_ROLES = (
    "^(?:info|information|sales|support|admin|administrator|office|contact|contacts|hello|help|helpdesk|service"
    "|customerservice|billing|accounts|accounting|finance|invoices?|orders?|hr|jobs|careers|recruit|marketing|press"
    "|team|staff|enquiry|enquiries|inquiry|inquiries|reception|booking|bookings|reservations|webmaster|postmaster"
    "|abuse|legal|purchasing|kontakt|contacto|ventas|zakaz|buh|reklama|otoiawase|toiawase|soumu|eigyo)@"
)
_PLACEHOLDERS = (
    r"^(?:(?:no|not?[._-]?(?:e?[._-]?mail|reply|one|body|name|provided|available|given)|do[._-]?not[._-]?reply|none"
    r"|null|unknown|test|testing|dummy|fake|placeholder|refused|declined|missing|asdf+|qwerty|x{3,}|n/a|нет|тест)\d*@"
    r"|(?:na@na|a@a|a@b|x@x|xx@xx|1@1|123@123|aaa@aaa|abc@abc|email@email|net@net|(?:user|email|name)@(?:example|domain))"
    r"(?:\.(?:com|ru))?$)"
)
_AFTER_FIRST_ADDRESS = r"(?s)(@[^@,;/ ]+\.[^@,;/ ]+)[,;/ ].*"
# Only these providers are known to deliver name+tag to name; elsewhere the tag may be the person.
_TAGGED = r"\+[^@]*(@(?:gmail|outlook|hotmail|live|icloud|me|fastmail|proton|protonmail|yandex)\.(?:com|me|ru))$"


def clean_email(batch: Batch) -> Cleansed:
    emails = where(_addresses_in(batch.folded), r"xn--|@googlemail\.|@ya\.", _usual_domain)
    emails = replace(emails, _TAGGED, r"\1", needs="+")
    emails = where(emails, flags(pc.ends_with(emails, "@gmail.com")), _without_gmail_dots)
    malformed = ~matches(emails, "[^@]@+[^@]")
    if malformed.any():
        doubtful = emails.filter(malformed)
        malformed[malformed] = ~matches(doubtful, r"^[^@]{4,}\.[^@]{2,}@?$") | among(doubtful, free_mail_domains())
    faults = {PLACEHOLDER: matches(emails, rf"{_PLACEHOLDERS}|^[[:punct:]]*$"), "malformed": malformed}
    if batch.of_people:
        faults["role_mailbox"] = matches(emails, _ROLES)
    return Cleansed(emails, faults)


def mailboxes(written: pa.Array, keys: pa.Array) -> pa.Array:
    """Unlike a key, the mailbox keeps its dots and its tag. A role mailbox has no key, but still takes mail."""
    emails = _addresses_in(fold(written.cast(pa.string()).fill_null(""), keep_letters=True))
    is_usable = flags(keys.is_valid()) | matches(emails, _ROLES)
    return pc.if_else(is_usable & matches(emails, r"^[^@]+@[^@]+\.[^@]+$"), emails, None)


def _addresses_in(folded: pa.Array) -> pa.Array:
    unusual = holding_bytes(folded, lambda data: ~(is_digit(data) | is_letter(data) | is_any(data, "@._+-")))
    return pc.ascii_trim(where(folded, unusual | not_ascii(folded), _bare_address), ".")


def _bare_address(folded: pa.Array) -> pa.Array:
    folded = replace(folded, "(?s)^[^<>@]*<([^<>]*@[^<>]*)>.*", r"\1")
    folded = replace(folded, _AFTER_FIRST_ADDRESS, r"\1")
    folded = replace(replace(folded, r"[(\[]at[)\]]", "@"), r'[\x00-\x20<>()\[\]"]+')
    folded = replace(replace(folded, _AFTER_FIRST_ADDRESS, r"\1"), "^(?:mailto:|[,;:'*.])+|[,;:'*!?.]+$")
    return restore_scripts(replace(folded, ",(com|org|net|ru|jp)$", r".\1"))


def _usual_domain(emails: pa.Array) -> pa.Array:
    emails = replace(replace(emails, r"@googlemail\.com$", "@gmail.com"), r"@ya\.ru$", "@yandex.ru")
    pieces = pc.split_pattern(emails, "@")
    return pc.binary_join(pa.ListArray.from_arrays(pieces.offsets, decode_idn(pieces.values)), "@")


def _without_gmail_dots(emails: pa.Array) -> pa.Array:
    def dotless(found: pa.Array) -> pa.Array:
        return joined(without(pc.utf8_slice_codeunits(found, 0, -len(".com")), "."), ".com")

    return where(emails, r"\.[^@]*@gmail\.com$", dotless)
