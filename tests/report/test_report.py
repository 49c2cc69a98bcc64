"""From files to a report in Chromium and Firefox, and from its download to the next build."""

import json
import shutil
from collections import defaultdict

import duckdb
import pytest
from report.browsers import check_layout, chromium, find, firefox, press, screen, text_of
from report.built_project import OVERRIDES, SCRIPT, SITES, copied, entity_ids, read_csv, write_csv
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.results.explain import explain
from onefold.results.reader import Results
from onefold.web import queue
from onefold.web.report import render


@pytest.fixture(scope="module")
def built(first_build, tmp_path_factory):
    project = copied(first_build, tmp_path_factory.mktemp("report"))
    project.build_output = (project.folder / "build.log").read_text("utf-8")
    project.must("onefold", "report", "person", "--output", "report.html")
    project.entities = defaultdict(list)
    for entity_id, source in project.query("select entity_id, source_name from person_crosswalk"):
        project.entities[entity_id].append(source)
    return project


@pytest.fixture(scope="module")
def in_chromium(built):
    with chromium(built.folder / "downloads") as browser:
        browser.set_network_conditions(offline=True, latency=0, throughput=0)
        yield browser


@pytest.fixture(scope="module")
def in_firefox(built):
    with firefox(built.folder / "downloads") as browser:
        yield browser


def afresh(browser, page):
    browser.get(page.as_uri())
    browser.execute_script("localStorage.clear()")
    browser.refresh()
    return browser


@pytest.fixture
def browser(built, in_chromium):
    return afresh(in_chromium, built.folder / "report.html")


@pytest.fixture(params=["in_chromium", "in_firefox"])
def either_browser(request):
    return request.getfixturevalue(request.param)


def changed_report(project, *statements):
    """The page that the report would be after these changes to the warehouse."""
    with duckdb.connect(project.database) as connection:
        connection.execute("; ".join(["begin", *statements]))
        page = render(Results(DuckDB(connection), "person"))
        connection.rollback()
    return page


def downloaded(project, browser):
    """The rows after those of the first build."""
    path = project.folder / "downloads/person_overrides.csv"
    path.unlink(missing_ok=True)
    press(browser, find(browser, "#download")[0])
    WebDriverWait(browser, 20, 0.05).until(lambda _: path.exists() and path.stat().st_size)
    return read_csv(path)[len(OVERRIDES) :]


def pair_of(card):
    return json.loads(find(card, ".choice")[0].get_attribute("data-rows"))["same"][0][:2]


def insert_override(one, other, decision):
    cells = ", ".join(f"'{cell}'" for cell in (*one.split(":", 1), *other.split(":", 1), decision))
    return f"insert into person_overrides values ({cells}, null)"


def test_the_build_ends_with_a_summary(built):
    assert f"onefold person: records 1,500, entities {len(built.entities):,}, " in built.build_output


def test_each_doubtful_merge_is_in_the_queue(built):
    doubtful = built.query("select entity_id, round(quality, 6) from person_golden where quality < 0.9 order by all")
    listed = built.query(
        """
        select entity_id, round(min(review.score), 6)
        from person_review as review
        inner join person_crosswalk on left_source = source_name and left_record_id = record_id
        where is_together and review.score < 0.9
        group by all order by all"""
    )
    assert doubtful
    assert listed == doubtful
    assert "Merged, on a link that is in doubt" in (built.folder / "report.html").read_text("utf-8")


def test_an_unfinished_build_is_not_reported(built):
    with duckdb.connect(built.database) as connection:
        connection.execute("begin; delete from person_ledger where kind = 'run'")
        with pytest.raises(OnefoldError, match="did not finish"):
            render(Results(DuckDB(connection), "person"))
        connection.rollback()


def test_the_page_loads_nothing_and_runs_no_data(browser):
    assert browser.get_log("browser") == []
    assert browser.execute_script("return [window.hacked, performance.getEntriesByType('resource')]") == [None, []]
    assert not find(browser, "img, td b")
    assert SCRIPT in find(browser, "#entities")[0].text


def test_its_counts_are_those_of_the_crosswalk(built, browser):
    groups = list(built.entities.values())
    assert find(browser, "h1")[0].text == f"1,500 records resolve to {len(groups):,} entities"
    crm = [sum(g.count("crm") for g in groups), sum("crm" in g for g in groups), sum(set(g) == {"crm"} for g in groups)]
    assert find(browser, "#sources tr")[1].text.split() == ["crm", *map(str, crm)]
    assert find(browser, ".overlap td")[1].text.split()[0] == str(sum(len(set(group)) == 2 for group in groups))
    sizes = [text.text for text in find(find(browser, ".histogram")[0], "data")]
    assert sizes[:2] == [str(sum(len(group) == size for group in groups)) for size in (1, 2)]
    assert len(find(find(browser, ".largest")[0], "circle")) == max(map(len, groups))
    assert len(find(browser, "#weights table")) >= 7
    assert "1900-01-01" in find(browser, "#ignored")[0].text


def test_it_says_what_its_codes_mean_and_which_fields_matter(built, browser):
    ignored = text_of(browser, "#ignored")
    assert "rounded The value lost digits in a spreadsheet" in ignored
    assert "impossible date The value is not a day of the calendar. Scoring still compares its digits." in ignored
    assert "quality is the score of the weakest link" in text_of(browser, "#entities")
    assert set(text_of(browser, "#weights th").split()) - {"different"} <= set(text_of(browser, "#levels dt").split())
    assert "a name and its nickname" in text_of(browser, "#levels dd")
    ((strongest,),) = built.query("select max_by(subject, weight) from person_model where detail = 'same'")
    assert text_of(browser, "#telling").startswith(f"Agreement on {strongest}, ")


def test_explain_does_not_call_a_date_that_was_scored_no_evidence(built):
    with duckdb.connect(built.database) as connection:
        text = "\n".join(explain(Results(DuckDB(connection), "person"), "shop:faulty1", "shop:a0"))
    assert "'1984-02-30' of shop:faulty1 counts in scoring, but for no rule" in text
    assert "'7.91E+10' of shop:faulty1 is no evidence: rounded" in text


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_tiny_or_cut_off_and_links_need_no_pointer(browser, width):
    with screen(browser, width):
        check_layout(browser)
        assert bool(find(browser, ".records:is(.wider *)")) == (width == 1280)
        sample = find(browser, ".sample.weakest")[0]
        assert len([each for each in find(sample, ".every-link li") if "Scored" in each.text]) == len(
            find(sample, "line")
        )


@pytest.mark.parametrize("width", [390, 1280])
def test_the_focus_never_hides_under_the_toolbar(browser, width):
    gap = "return document.activeElement.getBoundingClientRect().top - toolbar_.getBoundingClientRect().bottom"
    with screen(browser, width):
        browser.execute_script("window.toolbar_ = document.getElementById('toolbar')")
        for button in find(browser, ".pair:not([hidden]) [value=different]")[:4]:
            # The button before it is in the window, but behind the toolbar.
            browser.execute_script(
                "arguments[0].focus(); scrollBy(0, arguments[0].getBoundingClientRect().top - 62)", button
            )
            ActionChains(browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
            assert browser.execute_script(gap) >= 0


def test_two_tabs_lose_no_decision(built, either_browser):
    browser = afresh(either_browser, built.folder / "report.html")
    first = browser.current_window_handle
    browser.switch_to.new_window("tab")
    browser.get((built.folder / "report.html").as_uri())
    second = browser.current_window_handle
    for tab, places in ((first, range(5)), (second, [5])):
        browser.switch_to.window(tab)
        for place in places:
            press(browser, find(browser, ".pair [value=different]")[place])
    browser.close()
    browser.switch_to.window(first)
    browser.refresh()
    assert len(find(browser, ".pair [aria-pressed=true]")) == 6
    assert text_of(browser, "#toolbar [role=status]") == "6 decided, 6 not downloaded"
    rows = {(f"{row[0]}:{row[1].strip()}", f"{row[2]}:{row[3].strip()}") for row in downloaded(built, browser)}
    assert rows >= {tuple(pair_of(card)) for card in find(browser, ".pair")[:6]}
    assert text_of(browser, "#toolbar [role=status]") == "6 decided"


def test_a_new_build_keeps_the_decisions_that_it_lacks_and_says_so(built, either_browser):
    page = shutil.copy(built.folder / "report.html", built.folder / "renewed.html")
    browser = afresh(either_browser, page)
    cards = [card for card in find(browser, ".pair")[:6] if "Apart now" in card.text][:3]
    applied, contradicted, kept = map(pair_of, cards)
    for card in cards:
        press(browser, find(card, "[value=same]")[0])
    later = "update person_ledger set built_at = built_at + interval 1 day"
    overrides = insert_override(*applied, "same"), insert_override(*contradicted, "different")
    page.write_text(changed_report(built, later, *overrides), "utf-8")
    browser.refresh()
    assert find(browser, "#carried span")[0].text == (
        "1 decision from the report of another build is not in this build, and will be in the download. "
        "1 decision contradicts the overrides, and will be left out."
    )
    rows = [[f"{row[0]}:{row[1].strip()}", f"{row[2]}:{row[3].strip()}", row[4]] for row in downloaded(built, browser)]
    assert rows == [[*applied, "same"], [*contradicted, "different"], [*kept, "same"]]
    press(browser, find(browser, "#discard")[0])
    assert not find(browser, "#carried")[0].is_displayed()
    assert text_of(browser, "#decided") == "0"


@pytest.mark.parametrize("most_earlier", [10_000, 1])
def test_a_contradicting_click_is_refused_with_its_chain(built, browser, monkeypatch, most_earlier):
    monkeypatch.setattr(queue, "MAX_EARLIER_DECISIONS", most_earlier)
    (a, b), (c, d) = map(pair_of, find(browser, ".pair")[:2])
    page = built.folder / "chained.html"
    page.write_text(changed_report(built, insert_override(a, c, "same"), insert_override(b, d, "same")), "utf-8")
    first, second = find(afresh(browser, page), ".pair")[:2]
    for taken, refused, chain in (("same", "different", [c, a, b, d]), ("different", "same", [a, c, d, b])):
        press(browser, find(first, f"[value={taken}]")[0])
        press(browser, find(second, f"[value={refused}]")[0])
        assert f"({' = '.join(chain)})" in text_of(second, "[role=alert]")
        assert not find(second, "[aria-pressed=true]")


def test_decisions_download_and_the_next_build_obeys_them(built, browser):
    apart = next(pair for pair in find(browser, ".pair") if "Apart now" in pair.text and "=cmd" in pair.text)
    press(browser, find(apart, "[value=different]")[0])
    press(browser, find(apart, "[value=same]")[0])
    press(browser, find(browser, ".sample.weakest [value=different]")[0])
    sites = find(browser, ".sample.largest")[0]
    assert {name[:6] for name in pair_of(sites)} == {"shop:a", "shop:c"}
    assert "also stay apart from shop:b" in sites.text
    press(browser, find(sites, "[value=different]")[0])
    browser.refresh()
    new = downloaded(built, browser)
    assert browser.get_log("browser") == []

    download = built.folder / "downloads/person_overrides.csv"
    _, *rows = read_csv(download)
    assert rows[0][4:] == ["same", " =by phone"]
    assert [row[4:] for row in new[:3]] == [["same", ""], ["different", ""], ["different", ""]]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    shutil.copy(download, built.folder / "seeds")
    write_csv(built.folder / "shop.csv", [["new", "Ada", "Newcomer", *[""] * 7]], "a")
    assert "records 1,501" in built.must("dbt", "build")
    ids = entity_ids(built)
    for left_source, left, right_source, right, decision, _ in rows:
        assert (ids[f"{left_source}:{left.strip()}"] == ids[f"{right_source}:{right.strip()}"]) == (decision == "same")
    assert "Records and entities by run" in changed_report(built)


def test_splitting_three_sites_twice_leaves_three(built):
    ids = entity_ids(built)
    by_site = [{ids[name] for name in names} for names in SITES.values()]
    assert list(map(len, by_site)) == [1, 1, 1]
    assert len(set.union(*by_site)) == 3
