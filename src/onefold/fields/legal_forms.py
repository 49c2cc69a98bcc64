"""The legal forms of companies: cleanco's, and more. Each entry is `usual: spelling, spelling`."""

import re

# These may stand before a name as well as after it.
LEADING = """
    : the, บริษัท, cong ty, cty, messrs; llc: llc; llp: llp; ltd: ltd; gmbh: gmbh; sarl: sarl; sasu: sasu;
    eurl: eurl; srl: srl; sprl: sprl; bvba: bvba;
    ooo: ooo, ооо, общество с ограниченной ответственностью; jsc: jsc, ао, нао, акционерное общество, ctcp,
    cong ty co phan, cong ty cp, cty cp, cty co phan; ojsc: ojsc, oao, оао, открытое акционерное общество;
    cjsc: cjsc, зао, закрытое акционерное общество; pjsc: pjsc, пао, публичное акционерное общество;
    ип: ип, индивидуальный предприниматель; чп: чп; тоо: тоо; тов: тов; ано: ано; нко: нко; фгуп: фгуп; гуп: гуп;
    муп: муп; одо: одо; pt: perseroan terbatas;
    tnhh: tnhh, tnhh mtv, tnhh mot thanh vien, trach nhiem huu han, trach nhiem huu han mot thanh vien
"""
# So may these, but they also start names: SAS Institute, Oy Vey Bakery, PT Solutions.
DOUBTFUL_LEADING = "sas: sas; uab: uab; oy: oy; inc: inc; pjsc: pao; cjsc: zao; pt: pt; cv: cv; sia: s.i.a."
TRAILING = """
    : co, company, and co, and company, and cie, and cia, y cia, e cia, and ко, de cv, persero, haftungsbeschränkt;
    inc: incorporated, corp, corporation; ltd: limited; llc: limited liability company, limited liability co, l.l.c.;
    llp: limited liability partnership; lp: lp, limited partnership; plc: public limited company,
    public company limited, public co ltd, pcl; pc: pc, professional corporation; ltda: ltda, limitada, lda;
    ltd pvt: pvt, private limited, private ltd, (p) ltd; ltd pte: pte; ltd pty: pty, proprietary limited,
    proprietary ltd; bhd: berhad; bhd sdn: sdn bhd, sendirian berhad, sdn berhad; pt tbk: tbk;
    jsc: joint stock company; kk: kk, kabushiki kaisha, kabushiki gaisha, kabushikigaisha; gk: gk, godo kaisha;
    yk: yugen kaisha;
    ag: ag, aktiengesellschaft; gmbh: mbh, gesmbh, ges mbh, gesellschaft mbh, gesellschaft mit beschränkter haftung;
    ggmbh: ggmbh; kg: kg, kommanditgesellschaft; ev: ev, eingetragener verein; ug: ug; se: se; ek: e.k., e.kfm.;
    sa: sa, société anonyme, sociedad anónima, sociedade anônima, sau; sl: sl, slu, sociedad limitada;
    sarl: société à responsabilité limitée; sas: société par actions simplifiée; spa: s.p.a., società per azioni;
    srl: s de rl, srls, società a responsabilità limitata; eireli: eireli; sapi: sapi; sab: s.a.b.;
    bv: bv, besloten vennootschap; nv: nv, naamloze vennootschap; ab: ab, aktiebolag, ab (publ); oy: osakeyhtiö;
    as: as, anonim şirketi; ou: ou; ltd: ltd şti, limited şirketi;
    spzoo: sp. z o.o., sp z oo, spółka z o.o., spółka z ograniczoną odpowiedzialnością; sro: spol. s r.o.;
    ltda: ltda me, ltda epp; wll: wll; fze: fze; fzco: fzco; llc: fz llc; ulc: ulc
"""
# These scripts are written without spaces, so the forms go wherever they stand.
ANYWHERE = """
    kk: 株式会社, カブシキガイシャ, カブシキカイシャ; yk: 有限会社, ユウゲンガイシャ; gk: 合同会社; 合資会社: 合資会社;
    合名会社: 合名会社; 社団法人: 一般社団法人, 公益社団法人, 社団法人; 財団法人: 一般財団法人, 公益財団法人, 財団法人;
    医療法人: 医療法人社団, 医療法人; 学校法人: 学校法人; 社会福祉法人: 社会福祉法人;
    npo: 特定非営利活動法人, npo法人; 股份有限公司: 股份有限公司; ltd: 有限公司, 有限责任公司, 有限責任公司;
    주식회사: 주식회사; 유한회사: 유한회사; 유한책임회사: 유한책임회사; 합자회사: 합자회사; 합명회사: 합명회사;
    사단법인: 사단법인; 재단법인: 재단법인; ltd: จำกัด; plc: จำกัด (มหาชน); lp: ห้างหุ้นส่วนจำกัด
"""
# Each form's abbreviations, which stand in brackets: (株).
BRACKETED = """
    株式会社: 株, カ; 有限会社: 有, ユ; 合同会社: 同; 合資会社: 資; 合名会社: 名; 医療法人: 医; 一般社団法人: 一社;
    一般財団法人: 一財; 社団法人: 社; 財団法人: 財; 学校法人: 学; 社会福祉法人: 福; 주식회사: 주; 유한회사: 유;
    사단법인: 사; 재단법인: 재
"""
# Legal forms somewhere, but more often words or names. They count only as initials: S.p.A., or SpA among small letters.
WORDS_OR_INITIALS = ("spa", "sia", "ans", "asa", "ead", "fop", "gie", "saa", "sab", "sae", "sal", "sau", "tov")
# Those, and the ones that need dots, since in capitals they mostly mean something else: Valley ENT, Quillon SEM.
WORDS = frozenset([
    *WORDS_OR_INITIALS, "amba", "cio", "coop", "dat", "ent", "epe", "fie", "kda", "koop", "ong", "sad", "scop", "sem",
    "sep", "ses", "ska", "teo", "vat", "vos", "zat",
])  # fmt: skip
# A doubtful form stays in front of these words, which alone would name no company.
GENERIC = """
    institute solutions services systems group holdings international global consulting technologies technology
    software engineering health hospital medicine medical partners associates management capital magazine airlines
    sciences therapy clinic center centre foundation industries enterprises media
"""
# cleanco's entries that are ordinary words, or run several forms together.
_NEVER = {"private", "unlimited", "etat", "sogepa", "aspol", "smpteltd", "plcltd", "cpora", "sucdedescendants"}


def entries(table: str) -> dict[str, str]:
    """Each spelling's usual form, which is empty for words such as Company that show no form."""
    rows = (entry.split(":") for entry in table.split(";"))
    return {spelling.strip(): usual.strip() for usual, spellings in rows for spelling in spellings.split(",")}


def library_forms() -> dict[str, str]:
    """cleanco's forms, but for those of two letters, which are mostly initials, and the stacked ones."""
    from cleanco.termdata import terms_by_country, terms_by_type

    known = sorted({term for terms in (*terms_by_type.values(), *terms_by_country.values()) for term in terms})
    letters = {term: re.sub(r"\W", "", term) for term in known if not re.search(r"&|\bltd\b|de c\.v", term)}
    return {term: usual for term, usual in letters.items() if len(usual) > 2 and usual not in _NEVER}
