"""`onefold serve` as a process, through a day: looking, deciding, a build, a refused build, and the end."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urlencode

import pytest
import requests
from project import command_line
from report.browsers import check_layout, chromium, find, press, screen, text_of
from report.built_project import FORGOTTEN, OVERRIDES, SCRIPT, SITES, copied, entity_ids, read_csv, write_csv
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

PAGES = [
    "",
    "?q=ash",
    "entity?id=shop:a0",
    "review",
    "compare?left=shop:a0&right=shop:b0",
    "decisions",
    "accuracy",
    "match",
]


class App:
    def __init__(self, project, scratch):
        self.project, self.scratch, self.ids = project, scratch, entity_ids(project)
        self.overrides, self.corrections = (
            project.folder / f"seeds/person_{t}.csv" for t in ("overrides", "corrections")
        )
        self.process = subprocess.Popen(
            command_line("onefold", "serve", "--port", 0),
            cwd=project.folder,
            env=project.environment() | {"TMPDIR": str(scratch)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.address = next(line.strip() for line in self.process.stdout if "http://" in line)
        self.origin, self.token = self.address.split("/?token=")

    def request(self, method, path, headers=None, **more):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
            return session.request(method, self.origin + path, headers=headers, timeout=60, **more)

    def get(self, page, **query):
        return self.request("GET", f"/person/{page}", params=query)

    def post(self, action, **fields):
        """The message on the page that follows."""
        page = self.request("POST", f"/person/{action}", data={"back": "decisions"} | fields).text
        return unescape(re.sub("</?code>", "`", re.search(r'class="message.*?<p>(.*?)</p>', page, re.S)[1]))

    def found(self, text):
        return re.findall(r'<h3><a href="entity\?id=(.*?)"', self.get("", q=text).text)

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition(status := self.request("GET", "/_status?entity=person").json()):
            assert time.monotonic() < deadline, status
            time.sleep(0.2)


@pytest.fixture(scope="module")
def app(first_build, tmp_path_factory):
    app = App(copied(first_build, tmp_path_factory.mktemp("app")), tmp_path_factory.mktemp("copies"))
    with app.process:
        yield app
        app.process.terminate()


@pytest.fixture(scope="module")
def browser(app):
    with chromium(app.project.folder / "downloads") as browser:
        browser.get(app.address)
        yield browser


def visit(app, browser, page):
    browser.get(f"{app.origin}/person/{page}")


def then_loaded(browser, action):
    browser.execute_script("window.isOld = true")
    action()
    is_new = "return !window.isOld && document.readyState === 'complete'"
    WebDriverWait(browser, 30, 0.05).until(lambda _: browser.execute_script(is_new))


def type_keys(browser, *keys):
    then_loaded(browser, ActionChains(browser).send_keys(*keys).perform)


def click(browser, selector):
    then_loaded(browser, lambda: press(browser, find(browser, selector)[0]))


def shown_pair(browser):
    return [find(browser, f"[name={side}]")[-1].get_attribute("value") for side in ("left", "right")]


def test_it_needs_the_token_its_own_host_and_its_own_origin(app):
    before, no_token = app.overrides.read_bytes(), {"Authorization": ""}
    assert app.origin.startswith("http://127.0.0.1:")
    for path in ("/", "/person/", "/_style.css", "/openapi.json", "/?token=wrong"):
        assert app.request("GET", path, no_token).status_code == 401
    assert app.request("GET", "/", {"Host": "example.test"}).status_code == 421

    welcome = app.request("GET", f"/person/?token={app.token}&q=a", no_token, allow_redirects=False)
    assert welcome.headers["Location"] == "/person/?q=a"
    assert {"HttpOnly", "SameSite=strict"} <= set(welcome.headers["Set-Cookie"].split("; "))
    cookie = no_token | {"Cookie": welcome.headers["Set-Cookie"].split(";")[0]}
    assert "default-src 'none'" in app.request("GET", "/person/", cookie).headers["Content-Security-Policy"]
    decision = {"left": "shop:00010", "right": "shop:00011", "decision": "same"}
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "http://example.test"}):
        assert app.request("POST", "/person/decide", cookie | origin, data=decision).status_code == 403
    assert app.overrides.read_bytes() == before


@pytest.mark.parametrize(
    ("page", "status"),
    [
        *((f"/person/{page}", 404) for page in ("entity?id=x", "entity?id=shop:'", "entity?id=x:1", "nothing")),
        ("/person/compare?left=shop:a0&right=shop:a0", 404),
        ("/nobody/", 404),
        ("/person/entity", 422),
        ("/person/accuracy?sample=-1", 422),
        ("/person/?q=%00", 400),
        *(
            (f"/person/{page}", 200)
            for page in ("?q=%ff%27%25", "?q=1/2/2003", "review?rank=99999", "decisions?page=9")
        ),
    ],
)
def test_a_wrong_address_gets_an_answer(app, page, status):
    assert app.request("GET", page).status_code == status


@pytest.mark.parametrize(
    "text",
    ["celie", "CORV célie", "(415) 604-0003", "+1 415 604 0003", "8 July 1983", "celie@corvath.io", "k771", "c2"],
)
def test_search_finds_any_value_or_id(app, text):
    assert app.found(text)[0] == app.ids["shop:c0"]


def test_search_takes_entity_ids_and_record_names(app):
    assert app.found(app.ids["shop:a0"])[0] == app.ids["shop:a0"]
    assert app.found("celie bexmoor") == []
    name = 'crm:=cmd("7",</script>)'
    assert app.ids[name] in app.get("", q=name).text


@pytest.mark.parametrize("width", [390, 1280])
def test_every_page_fits_loads_nothing_foreign_and_runs_no_data(app, browser, width):
    loaded = (
        "return [window.hacked, ...performance.getEntriesByType('resource').map((each) => new URL(each.name).origin)]"
    )
    marked_up = ["?" + urlencode({"q": SCRIPT}), "entity?" + urlencode({"id": 'crm:=cmd("7",</script>)'})]
    with screen(browser, width):
        for page in PAGES + marked_up:
            visit(app, browser, page)
            check_layout(browser)
            assert set(browser.execute_script(loaded)) == {None, app.origin}
            assert not find(browser, "img")
    assert SCRIPT in text_of(browser, "#members")
    assert browser.get_log("browser") == []


def test_match_over_http_and_in_the_form(app, browser):
    def match(body):
        return app.request("POST", "/api/person/match", json=body)

    values = {"first_name": "Zebedee", "last_name": ["Quilfeather"], "email": "ZQ@quillon.io", "phone": None}
    assert [found["entity_id"] for found in match({"values": values}).json()] == [app.ids["shop:faulty1"]]
    assert match({"values": {"first_name": "Nobody", "last_name": "Stranger"}}).json() == []
    assert "Did you mean 'email'?" in match({"values": {"emial": "x"}}).json()["detail"]
    for body in ({"values": {"email": 7}}, {"values": {"email": "\ud800"}}, {"values": values, "source": "x"}, []):
        assert match(body).status_code == 422
    described = app.request("GET", "/openapi.json").json()
    assert list(described["paths"]) == ["/api/{entity}/match"]
    assert {"entity_id", "score"} <= set(described["components"]["schemas"]["Match"]["required"])

    visit(app, browser, "match")
    find(browser, "[name='field.email']")[0].send_keys("zq@quillon.io")
    find(browser, "[name='field.first_name']")[0].send_keys("Zebedee")
    type_keys(browser, Keys.ENTER)
    assert "Zebedee Quillfeather" in text_of(browser, "#answer h3")


def test_review_by_keyboard_saves_at_once_and_can_be_undone(app, browser):
    before = app.overrides.read_bytes()
    visit(app, browser, "review")
    first = shown_pair(browser)
    sizes = [list(app.ids.values()).count(entity_id) for entity_id in {app.ids[name] for name in first}]
    assert re.search(f"one entity of {sum(sizes)}|The {sum(sizes)} records stay", text_of(browser, "[value=same]"))
    type_keys(browser, Keys.ARROW_RIGHT)
    second = shown_pair(browser)
    type_keys(browser, "d")
    *_, row = read_csv(app.overrides)
    assert {f"{row[0]}:{row[1].strip()}", f"{row[2]}:{row[3].strip()}"} == set(second)
    assert row[4:] == ["different", ""]
    type_keys(browser, Keys.ARROW_LEFT)
    assert shown_pair(browser) == first
    decided = app.overrides.read_bytes()
    type_keys(browser, "s")
    assert shown_pair(browser) not in (first, second)
    type_keys(browser, "u")
    assert (shown_pair(browser), app.overrides.read_bytes()) == (first, decided)
    visit(app, browser, "decisions")
    click(browser, ".decisions button")
    assert app.overrides.read_bytes() == before


def test_a_pair_is_shown_with_both_whole_groups(app, browser):
    for other, sizes, moves in (("b0", [8, 4], "Joins 4 records to 8"), ("c0", [4, 4], "4 records leave, and 4 stay")):
        visit(app, browser, f"compare?left=shop:a0&right=shop:{other}")
        assert [len(find(part, "tr:has(td)")) for part in find(browser, "#groups tbody:has(.part)")] == sizes
        assert moves in text_of(browser, ".verdicts")


def test_a_contradiction_is_refused_at_the_click(app, browser):
    before = app.overrides.read_bytes()
    visit(app, browser, "compare?left=shop:00001&right=shop:00003")
    type_keys(browser, "s")
    assert "(shop:00002 = shop:00001 = shop:00003)" in text_of(browser, "[role=alert]")
    assert app.overrides.read_bytes() == before


def test_many_tabs_at_once_lose_nothing(app):
    pairs = [{"left": f"shop:{n:05}", "right": f"shop:{n + 200:05}", "decision": "different"} for n in range(20, 28)]
    with ThreadPoolExecutor(8) as pool:
        assert all(said.startswith("Saved") for said in pool.map(lambda pair: app.post("decide", **pair), pairs))
    assert len(read_csv(app.overrides)) == len(OVERRIDES) + 8


def test_judging_is_blind_and_stays_out_of_the_seeds(app, browser):
    before = app.overrides.read_bytes()
    visit(app, browser, "accuracy")
    one, other = shown_pair(browser)
    assert app.ids[one] == app.ids[other]
    assert not re.search(rf"bits|score \d|{app.ids[one]}", text_of(browser, "main"))
    for key in "sssdcu":
        type_keys(browser, key)
    assert "75.0% 95% interval: 30.1% to 95.4%" in text_of(browser, "#estimate")
    judged = read_csv(app.project.folder / "stewardship/person_judgements.csv")
    assert [row[-1] for row in judged] == ["judgement", "same", "same", "same", "different"]
    assert app.overrides.read_bytes() == before


def test_split_join_and_correct(app, browser):
    """The second split cuts through the first."""
    for picked in (["shop:a0", "shop:a1", "shop:c3"], ["shop:a1"]):
        visit(app, browser, "entity?id=shop:a0")
        for name in picked:
            press(browser, find(browser, f"[type=checkbox][value='{name}']")[0])
        click(browser, "#split")
        assert text_of(browser, ".message[role=status]").startswith("Saved")

    visit(app, browser, "entity?id=shop:faulty1")
    for value, role in (("31 February", "alert"), ("1984-03-02", "status")):
        press(browser, find(browser, "[aria-label='Correct born_on']")[0])
        browser.switch_to.active_element.clear()
        find(browser, ".correct:not([hidden]) [name=value]")[0].send_keys(value)
        type_keys(browser, Keys.ENTER)
        assert value in text_of(browser, f".message[role={role}]")
    for record, field, value in (
        ("faulty1", "postcode", "00501"),
        ("faulty1", "street", "=Wicket Gate"),
        ("gone1", "street", "7 Hush Row"),
    ):
        assert app.post("correct", record=f"shop:{record}", field=field, value=value).startswith("Saved")

    click(browser, "header .button")
    type_keys(browser, "shop:00100", Keys.ENTER)
    click(browser, ".hits .button")
    type_keys(browser, "s")
    assert len(find(browser, ".waiting li")) == 4


def test_it_serves_through_a_build_and_then_shows_it(app, browser):
    write_csv(app.project.folder / "seeds/person_erasures.csv", [["shop", "gone1"]], "a")
    assert app.post("decide", left="shop:gone1", right="shop:gone2", decision="same").startswith("Saved")
    visit(app, browser, "entity?id=shop:a0")
    with ThreadPoolExecutor(1) as pool:
        build = pool.submit(app.project.must, "dbt", "build")
        app.wait_for(lambda status: status["state"] == "building" or build.done())
        assert app.found("vexworth") == [app.ids["shop:gone1"]]
        build.result()
    app.wait_for(lambda status: status["run"] == 2)
    WebDriverWait(browser, 20).until(lambda _: "Run 2 is ready" in text_of(browser, "#status"))
    press(browser, find(browser, "[name=record][type=checkbox]")[0])
    click(browser, "#split")
    assert "A build has changed this entity" in text_of(browser, "[role=alert]")
    assert "split off" in text_of(browser, "#history")


def test_the_build_did_as_was_decided(app):
    ids, names = entity_ids(app.project), SITES["a"] + SITES["c"]
    groups = {frozenset(name for name in ids if ids[name] == ids[own]) for own in names}
    split_off = {frozenset(["shop:a0", "shop:c3"]), frozenset(["shop:a1"])}
    assert groups == split_off | {frozenset(names).difference(*split_off)}
    assert ids["shop:faulty1"] == ids["shop:00100"]
    assert app.found("wicket") == [ids["shop:faulty1"]]


def test_show_follows_a_retired_id(app):
    ids = entity_ids(app.project)
    (retired,) = {app.ids["shop:faulty1"], app.ids["shop:00100"]} - {ids["shop:faulty1"]}
    shown = json.loads(app.project.must("onefold", "show", "person", retired, "--json"))
    assert shown["entity_id"] == ids["shop:faulty1"]
    assert [shown["golden"][name] for name in ("born_on", "postcode", "street")] == [
        "1984-03-02",
        "00501",
        "=Wicket Gate",
    ]
    assert shown["field_sources"]["street"] == {"record": "shop:faulty1", "is_correction": True}
    assert (shown["history"][0]["change"], shown["history"][0]["old_entity_id"]) == ("merged", retired)
    assert "An override says that they are the same." in [link["words"] for link in shown["links"]]
    assert f"{retired} is retired: it merged into" in app.get("", q=retired).text


def test_nothing_erased_shows(app):
    former = app.ids["shop:gone1"]
    pages = [*PAGES, f"entity?id={former}", f"compare?left={former}&right=shop:a0"]
    texts = [app.get(page).text for page in pages] + [app.project.must("onefold", "show", "person", former)]
    values = dict(zip(["first_name", "last_name"], FORGOTTEN, strict=False)) | {"email": FORGOTTEN[3]}
    assert app.request("POST", "/api/person/match", json={"values": values}).json() == []
    assert not [text for text in texts if re.search("vexworth|gone[12]|hush", text, re.IGNORECASE)]
    assert not [text for text in ("vexworth", FORGOTTEN[4], "gone2", "shop:gone2", "hush") if app.found(text)]
    assert app.get("entity", id="shop:gone2").status_code == 404
    assert "2 more name a record that is erased or unknown" in app.get("decisions").text


def test_it_serves_the_last_good_build_after_a_refused_one(app):
    write_csv(app.overrides, [["shop", "00001", "shop", "00003", "same", ""]], "a")
    assert "contradict" in app.project.must_fail("dbt", "build", "--select", "person_overrides int_person__keys+")
    app.wait_for(lambda status: status["problem"])
    assert app.request("GET", "/_status?entity=person").json()["run"] == 2
    assert app.found("bexmoor")


def test_it_leaves_no_copy_behind(app):
    assert len(list(app.scratch.rglob("*.duckdb"))) == 1
    app.process.terminate()
    assert app.process.wait(30) == 0
    assert not list(app.scratch.iterdir())
