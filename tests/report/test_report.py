"""From files to a report in Chromium, and from its download to the next build."""

import csv
import os
import shutil
from collections import defaultdict

import duckdb
import pytest
from project import Project
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

from benchmarks.generate import people
from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.results.reader import Results
from onefold.web.report import render

SCRIPT = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
HEADER = "{{ 1 }} <b>'note'"
CHROMIUM_FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --window-size=1400,1000
"""


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Every id is a formula or has a leading zero, and every note is markup."""
    project = Project(tmp_path_factory.mktemp("report"))
    project.database = project.folder / "warehouse.duckdb"
    details = ["first_name", "last_name", "born_on", "email", "phone", "street", "postcode"]
    rows = [[row[name] for name in details] for row in people(1500, 3).to_pylist()]
    crm = [[f'=cmd("{n}",</script>)', *row, SCRIPT] for n, row in enumerate(rows[:900])]
    headers = ["Contact ID", "First Name", "Last Name", "DOB", "E-mail", "Phone", "Street", "Zip", HEADER]
    write_csv(project.folder / "crm.csv", [headers, *crm])
    write_csv(project.folder / "shop.csv", [["id", *details], *([f"{n:05}", *r] for n, r in enumerate(rows[900:]))])
    project.must("onefold", "init", "--entity", "person", "crm.csv", "shop.csv")
    overrides = "left_source,left_record_id,right_source,right_record_id,decision,comment\n"
    (project.folder / "seeds/person_overrides.csv").write_text(f"{overrides}shop,00001,shop,00002,same,=by phone\n")
    project.build_output = project.must("dbt", "--warn-error", "build")
    project.must("onefold", "report", "person", "--output", "report.html")
    project.entities = defaultdict(list)
    for entity_id, source in project.query("select entity_id, source_name from person_crosswalk"):
        project.entities[entity_id].append(source)
    return project


@pytest.fixture(scope="module")
def browser(built):
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (chromium and driver):
        assert os.environ.get("CI") != "true", "CI must have chromium and chromedriver"
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in CHROMIUM_FLAGS.split() + (["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(built.folder / "downloads")})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.set_network_conditions(offline=True, latency=0, throughput=0)
        browser.get((built.folder / "report.html").as_uri())
        yield browser


def find(inside, selector):
    return inside.find_elements("css selector", selector)


def press(browser, button):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
    button.click()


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


def test_decisions_download_and_the_next_build_obeys_them(built, browser):
    apart = next(pair for pair in find(browser, ".pair") if "Apart now" in pair.text and "=cmd" in pair.text)
    press(browser, find(apart, "[value=different]")[0])
    press(browser, find(apart, "[value=same]")[0])
    press(browser, find(browser, ".sample.weakest [value=different]")[0])
    browser.refresh()
    assert len(find(browser, "[aria-pressed=true]")) >= 2
    press(browser, find(browser, "#download")[0])
    download = built.folder / "downloads/person_overrides.csv"
    WebDriverWait(browser, 20).until(lambda _: download.exists() and download.stat().st_size)
    assert browser.get_log("browser") == []

    _, *rows = csv.reader(download.read_text("utf-8").splitlines())
    assert [row[4:] for row in rows] == [["same", " =by phone"], ["same", ""], ["different", ""]]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    shutil.copy(download, built.folder / "seeds")
    with (built.folder / "shop.csv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["new", "Ada", "Newcomer", *[""] * 5])
    assert "records 1,501" in built.must("dbt", "build")
    ids = {
        (s, r): entity for s, r, entity in built.query("select source_name, record_id, entity_id from person_crosswalk")
    }
    for left_source, left, right_source, right, decision, _ in rows:
        assert (ids[left_source, left.strip()] == ids[right_source, right.strip()]) == (decision == "same")

    built.must("onefold", "report", "person", "--output", "second.html")
    assert "Records and entities by run" in (built.folder / "second.html").read_text("utf-8")
