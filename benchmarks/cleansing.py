"""How long cleansing takes: a table of people, and each type of field in each script.

    python benchmarks/cleansing.py [records] [type ...]

prints one Markdown table. Times are also given against a yardstick from the same run, the time that Python takes to
call `normalize("NFKC", value).casefold()` on as many values.
"""

import sys
import time
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from generate import PEOPLE_FIELDS, SOURCES, join, people

from onefold.declaration.entity import Entity
from onefold.keys.cleanse import cleanse_partition
from onefold.keys.conventions import decide, survey

SYLLABLES = {
    "ASCII": [onset + rime for onset in "bdfghklmnprstvw" for rime in ("a", "el", "in", "o", "ur")],
    "Cyrillic": [onset + rime for onset in "бвгдзклмнпрстфш" for rime in ("а", "ёл", "ин", "о", "ур")],
    "Japanese": [
        *"山田中川本村井木林森藤野原松高橋小大石佐上下東西北南島崎岡宮谷吉和光子美郎一健",
        *"さとうみｶﾅﾄﾐガスビル",
    ],
}
REGIONS = {"ASCII": "US", "Cyrillic": "RU", "Japanese": "JP"}
# {w} is a word, {W} a capitalised one, {1} to {4} that many digits, {y}, {m} and {d} parts of a date.
LAYOUTS = {
    "family_name": ("{W}{w}", "{W}{w}ов", "{w}{w}"),
    "full_name": ("{W} {W}|Dr. {W} {W}|{W}, {W}", "{W}ов {W} {W}ович|{W} {W}ова", "{w}　{w}|{w}{w} 様"),
    "company_name": ("{W} {W}, Inc.|{W} & {W} Ltd|{W} {W}", "ООО «{W} {W}»|{W}{w} ЗАО", "株式会社{w}{w}|{w}{w}㈱"),
    "email": ("{w}.{w}{2}@gmail.com|{W}@{w}.io", "{w}{2}@{w}.рф", "ｉｖｏ{4}{4}＠quillon.co.jp"),
    "phone": (
        "(212) 6{2}-{4}|+1 415 3{2} {4}|3127{2}{4} x{2}",
        "8 (912) {3}-{2}-{2}|+7 495 {3}{4} доб. {2}",
        "０３－{4}－{4}|090ー{4}ー{4}",
    ),
    "domain": ("https://www.{W}{w}.com/about|{w}{w}.io", "http://{w}{w}.рф/", "ｗｗｗ.shop{4}{4}.co.jp"),
    "address": (
        "{3} {W} Street, Apt. {2}|{4} N {W} Rd",
        "ул. {W}, д. {2}, кв. {3}|{W} пр-т, дом {2}к{1}",
        "{w}区{w}三丁目{2}番{1}号|{w}市{w}{1}－{2}－{1}",
    ),
    "locality": ("{W}|St. {W}", "г. {W}", "{w}市"),
    "postcode": ("6{4}|1{4}-{4}", "1{4}{1}", "〒{3}－{4}"),
    "date": (
        "{y}-{m}-{d}|{m}/{d}/{y}|{d} March {y}",
        "{d}.{m}.{y} г.|{d} марта {y}",
        "{y}年{m}月{d}日|昭和{d}年{m}月{d}日",
    ),
    "identifier": ("{3}-{2}-{4}", "АВ {3}{4}", "ＴＫ－{3}{4}"),
    "identifier, `ru.inn`": ("77{4}{4}", "ИНН 77{4}{4}", "７７{4}{4}"),
    "identifier, `gb.nhs`": ("{3} {3} {4}", None, None),
    "number": ("${3},{3}.{2}|{4}", "{3} {3},{2} руб.", "￥{3}，{3}"),
    "text": ("{W} {w}-{3} ({w}), {w} {w}.", "{W} {w}-{3} ({w}), {w} {w}.", "{w}{w}、{w}（{3}）{w}。"),
}  # fmt: skip


def values(layouts, script, count):
    random = np.random.default_rng(0)
    syllables = pa.array(SYLLABLES[script])

    def piece(name, count):
        if name in "wW":
            word = join(*(syllables.take(random.integers(len(syllables), size=count)) for _ in range(2)))
            return pc.utf8_capitalize(word) if name == "W" else word
        ranges = {"y": (1930, 2010), "m": (1, 13), "d": (1, 29)}
        return random.integers(*(ranges.get(name) or (10 ** (int(name) - 1), 10 ** int(name))), size=count)

    columns = []
    for layout in layouts.split("|"):
        pieces = layout.replace("}", "{").split("{")
        share = count // (layouts.count("|") + 1) + 1
        columns.append(join(*(piece(text, share) if place % 2 else text for place, text in enumerate(pieces))))
    return pa.concat_arrays(columns).take(random.permutation(count))


def seconds(work):
    """The better of two runs, on the clock and on the processors."""
    runs = []
    for _ in range(2):
        clock, processor = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - clock, time.process_time() - processor))
    return min(runs)


def time_keys(records, fields):
    sources = {name: {"ref": name, "id": "id"} for name in SOURCES}
    entity = Entity.model_validate({"fields": fields, "sources": sources})
    records = records.append_column("source_rank", pa.array(np.arange(len(records)) * len(SOURCES) // len(records)))
    return seconds(lambda: cleanse_partition(records, entity, decide(survey(records, entity), entity)))


def declaration(title, script):
    kind, _, check = title.replace("`", "").partition(", ")
    return {"type": kind} | ({"check": check} if check else {"region": REGIONS[script]} if kind == "phone" else {})


def main(count, titles):
    table = people(count, seed=1)
    plain = table["street"].drop_null().to_pylist()
    yardstick = seconds(lambda: [unicodedata.normalize("NFKC", v).casefold() for v in plain])[0] * count / len(plain)

    def cell(times):
        return f"{times[0]:.2f} ({times[1]:.2f})"

    print(f"| Seconds for {count:,} records: clock (processor) | {' | '.join(SYLLABLES)} |\n|---|---|---|---|")
    for title in titles or LAYOUTS:
        cells = [
            cell(time_keys(pa.table({"x": values(layouts, script, count)}), {"x": declaration(title, script)}))
            if layouts
            else ""
            for script, layouts in zip(SYLLABLES, LAYOUTS[title], strict=True)
        ]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    if not titles:
        times = time_keys(table, {name: declaration(kind, "ASCII") for name, kind in PEOPLE_FIELDS.items()})
        print(
            f"| **Eight fields of generated people** | **{cell(times)}**, {times[0] / yardstick:.0f} yardsticks | | |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000, sys.argv[2:])
