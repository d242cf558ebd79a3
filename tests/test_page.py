"""The page of `restore --report` and of a notebook, in a real browser."""

import os
import re
import shutil
from contextlib import contextmanager
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import netchron
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.restoration.trial import try_hidden_dates
from netchron.generators import barabasi_albert
from netchron.output import page as explorer
from netchron.output.page import drawing, histories

NAMES = ["</script><b>", "720575940621039145", "São Paulo", "007", "<img src=x>&amp;", "$x^2$"]
NAMES += ["Łódź", "Smith, J."]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module", autouse=True)
def few_histories():
    """The bands of every page would take most of these tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("netchron.analysis.growth.study.history_count", lambda edges: 12)
        yield


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        # Chromium has no sandbox for root.
        yield playwright.chromium.launch(
            executable_path=program, args=QUIET, chromium_sandbox=os.getuid() != 0
        )


@contextmanager
def watched(browser, path, **device):
    """A tab that may log no error, and ask for nothing but this file."""
    page, problems = browser.new_page(offline=True, **device), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url == path.as_uri() or problems.append(request))
    yield page
    page.close()
    assert not problems


def load(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-ready]")
    return page


@pytest.fixture
def words(tmp_path):
    """Restore, and give the page's HTML before its scripts, which takes no browser."""

    def words(edges, **options):
        restored = netchron.restore(edges, report=tmp_path / "page.html", **options)
        return (tmp_path / "page.html").read_text("utf-8").partition("<script")[0], restored

    return words


@pytest.fixture
def visit(browser, tmp_path):
    """Restore, and open the page."""
    path = tmp_path / "page.html"

    def visit(edges, **options):
        restored = netchron.restore(edges, report=path, **options)
        return load(page, path), restored

    with watched(browser, path) as page:
        yield visit


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """A history with odd names, attributes and a mistyped year, and the file of its page."""
    edges, folder = barabasi_albert(150, seed=1), tmp_path_factory.mktemp("private")
    names = np.array(NAMES + [f"n{node}" for node in range(150)])
    days = pd.Timestamp("2001-01-01") + pd.to_timedelta(edges["time"].rank() // 30, "D")
    days = days.sample(frac=0.3, random_state=0)
    days.iloc[0] += pd.DateOffset(years=90)
    edges = edges.assign(
        source=names[edges["source"]],
        target=names[edges["target"]],
        time=days,
        medium=np.where(edges["source"] % 3, "letter", "<u>call"),
    )
    edges.to_csv(folder / "<i>edges.csv", index=False)
    nodes = pd.DataFrame({"node": names[:150], "height": np.arange(150) % 50})
    history = netchron.infer(folder / "<i>edges.csv", attributes=["medium"], node_table=nodes)
    history.report(folder / "page.html", home="../report.html")
    return history, folder / "page.html"


@pytest.fixture(scope="module")
def tab(browser, example):
    with watched(browser, example[1], viewport={"width": 1280, "height": 1400}) as page:
        yield load(page, example[1])


@pytest.fixture
def page(tab):
    """The example's page, as it is when it opens."""
    tab.keyboard.press("Escape")
    tab.select_option("#colouring", index=0)
    tab.press("#slider", "End")
    return tab


@pytest.fixture
def history(example):
    return example[0]


def lines(page, selector=""):
    """How many edges of this kind the picture itself has."""
    paths = page.locator(f"#network .edges{selector}")
    return paths.evaluate_all("all => all.map((path) => path.getAttribute('d')).join()").count("M")


def drawn(page):
    return page.locator("#network .node").count(), lines(page)


def centres(page):
    """Where the nodes are in the picture, the largest last."""
    where = "all => all.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value])"
    return np.array(page.locator("#network .node").evaluate_all(where))


def cells(page, table):
    rows = page.locator(f"{table} tbody tr")
    return rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((c) => c.textContent))")


def whole_history(history):
    restoration = history.restoration()
    network, order = restoration.network, restoration.dealt_order
    source, target = (network.names[end[order]] for end in network.ends())
    times = restoration.dealt_edges(order).to_pandas(date_as_object=False)["time"]
    whole = pd.DataFrame({"source": source, "target": target, "time": times})
    given = history.edges.query("dated")[["source", "target", "time"]]
    return whole.assign(given=whole.merge(given, "left", indicator=True)["_merge"] == "both")


def test_the_slider_grows_the_network_and_tells_given_from_estimated(page, history):
    assert f"{100 * history.accuracy:.0f} times in 100" in page.inner_text("#answer")
    assert page.inner_text(".lead").startswith("By our estimate")
    whole = whole_history(history)
    assert drawn(page) == (150, len(whole))
    faint = "[stroke-opacity^='0.2'], .edges[stroke-opacity^='0.4']"
    assert lines(page, faint) == 0

    page.fill("#slider", "49")
    part = whole[: lines(page)]
    assert len(part) == pytest.approx(len(whole) / 4, abs=3)
    graph, given = nx.from_pandas_edgelist(part), part["given"].sum()
    assert drawn(page) == (len(graph), graph.size())
    assert lines(page, "[stroke-dasharray=none]") == given
    assert page.inner_text("#counts") == (
        f"{len(part)} edges among {len(graph)} nodes: {given} given, {len(part) - given} estimated"
    )
    assert 0 < lines(page, faint) < len(part)


def test_the_page_says_when_it_is_partway_through_a_date(page, history):
    times, seen = whole_history(history)["time"].astype(str), set()
    for step in range(96, 112):
        page.fill("#slider", str(step))
        count, words = lines(page), page.inner_text("#when")
        day = times[count - 1]
        so_far, all_day = (times[:count] == day).sum(), (times == day).sum()
        partway = f"Partway through {day}: {so_far} of its {all_day} edges, in an estimated order"
        assert words == partway if so_far < all_day else words.startswith(f"By {day}")
        seen.add(words[:2])
    assert seen == {"Pa", "By"}


def test_the_view_moves_by_button_key_and_mouse_and_escape_resets_it(page):
    start = centres(page)
    page.get_by_label("Zoom in").click()
    assert np.ptp(centres(page), axis=0) == pytest.approx(1.5 * np.ptp(start, axis=0), abs=1)
    page.focus("#network")
    page.keyboard.press("+")
    zoomed = centres(page)
    assert np.ptp(zoomed, axis=0) == pytest.approx(2.25 * np.ptp(start, axis=0), abs=1)
    page.keyboard.press("ArrowLeft")
    assert centres(page) == pytest.approx(zoomed + np.array([60, 0]), abs=0.2)
    page.drag_and_drop(
        "#network",
        "#network",
        source_position={"x": 200, "y": 200},
        target_position={"x": 140, "y": 230},
    )
    assert centres(page) == pytest.approx(zoomed + np.array([0, 30]), abs=1)
    assert not page.locator("#network .marked").count()

    for reset in (
        lambda: page.keyboard.press("Escape"),
        page.locator("button:text-is('Reset')").click,
    ):
        page.fill("#search", "n20")
        assert page.locator("#network .marked").count()
        reset()
        assert not page.locator("#network .marked").count()
        assert centres(page) == pytest.approx(start)


def test_a_click_chooses_a_node_also_during_play(page):
    hub = dict(zip("xy", centres(page)[-1], strict=True))
    page.hover("#network", position=hub)
    name = page.inner_text("#tip")
    page.fill("#search", "n100")
    page.fill("#slider", "20")
    page.press("#play", "Enter")
    expect(page.locator("#slider")).not_to_have_value("20")
    page.click("#network", position=hub, delay=200)
    assert (page.inner_text("#panel-name"), page.inner_text("#play")) == (name, "Pause")
    page.click("#play")


def test_names_stay_text_and_each_has_its_history(page, example):
    (history, path), restored = example, example[0].edges
    assert page.inner_text("h1") == "How <i>edges.csv grew"
    assert path.parent.name not in page.content()
    assert page.eval_on_selector("nav a", "a => a.href") == (
        (path.parents[1] / "report.html").as_uri()
    )
    for name in NAMES:
        page.fill("#search", name)
        assert page.inner_text("#panel-name") == name
        assert name in page.locator("#network text").all_text_contents()
        own = restored[(restored[["source", "target"]] == name).any(axis=1)]
        others = own["source"].where(own["source"] != name, own["target"])
        partners, whens, _ = zip(*cells(page, "#panel-rows"), strict=True)
        assert list(partners) == others.tolist()
        assert ["estimated" not in when for when in whens] == own["dated"].tolist()
        first = history.nodes.set_index("node")["time"][name]
        assert f"estimate that it first appeared around {first:%F}" in page.inner_text("#panel")
    assert page.locator("b, img, u").count() == 0
    assert cells(page, "#oldest")[0][0] == "{} \N{EN DASH} {}".format(*restored.iloc[0, :2])


def test_the_search_finds_what_is_meant_or_says_why_not(page, history):
    for typed, name in (("sao pa", "São Paulo"), ("lodz", "Łódź")):
        page.fill("#search", typed)
        assert page.inner_text("#panel-name") == name
    page.fill("#search", "")
    page.locator("#search").press_sequentially("n1x")
    assert "No node" in page.inner_text("#matches")
    assert not page.is_visible("#panel") and not page.locator("#network .marked").count()

    last = whole_history(history).melt(value_vars=["source", "target"], ignore_index=False)
    last = last.sort_index()["value"].unique()[-1]
    page.fill("#slider", "10")
    for _ in range(6):
        page.press("#network", "+")
    page.fill("#search", last)
    assert "not there yet" in page.inner_text("#absence")
    ring, box = (page.locator(part).bounding_box() for part in ("circle.marked", "#network"))
    assert 0 < ring["x"] - box["x"] < box["width"] and 0 < ring["y"] - box["y"] < box["height"]
    page.click("#absence-jump")
    assert not page.is_visible("#absence") and lines(page, ".marked")


def test_a_table_starts_at_its_top_for_each_node(page):
    scroll = page.locator("#panel .scroll")
    assert scroll.evaluate("box => (box.scrollTop = 200, box.scrollTop)") == 200
    page.fill("#search", "007")
    assert scroll.evaluate("box => [box.scrollTop, box.scrollHeight > 500]") == [0, True]


def test_an_edge_shows_its_distribution_and_its_dated_neighbours(page, history):
    edges = history.edges
    edge = edges[~edges["dated"] & (edges[["source", "target"]] == "Smith, J.").any(axis=1)].iloc[5]
    ends = [edge["source"], edge["target"]]
    for text in ("{1}, {0}", "{0} {1}"):
        page.fill("#search", text.format(*ends))
        assert page.inner_text("#panel-name") == " \N{EN DASH} ".join(ends)
    assert lines(page, ".marked") == 1
    assert f"We estimate that it formed around {edge['time']:%F}" in page.inner_text("#panel")
    bars = np.array(page.eval_on_selector("#panel-chart", "chart => chart.data[0].y"))
    knots = edge[["position_low", "position", "position_high"]].to_numpy(float)
    formed = np.interp(knots, np.linspace(0, 1, len(bars) + 1), np.append(0, bars.cumsum()))
    assert formed == pytest.approx([0.1, 0.5, 0.9], abs=0.08) and bars.sum() == pytest.approx(1)
    beside = edges[edges["dated"] & edges[["source", "target"]].isin(ends).any(axis=1)]
    assert {row[0].removesuffix(" in a triangle") for row in cells(page, "#panel-rows")} == set(
        beside["source"] + " \N{EN DASH} " + beside["target"]
    )


def test_the_timeline_the_doubts_and_the_trial(page, history):
    given, estimated = page.eval_on_selector("#periods", "c => c.data.slice(0, 2).map((t) => t.y)")
    days = whole_history(history).groupby("time")["given"]
    assert given == days.sum().tolist() and estimated == (days.size() - days.sum()).tolist()

    doubted = history.edges.query("doubt > 0.5").sort_values("doubt", ascending=False)
    rows, worst = cells(page, "#doubted"), doubted.iloc[0]
    assert len(rows) == len(doubted) and worst["time"].year == 2091
    assert rows[0][1:3] == [f"{worst['time']:%F}", f"{worst['apparent_time']:%F}"]
    page.locator("#doubted button").first.press("Enter")
    expect(page.locator("#panel-name")).to_be_focused()
    assert f"the network suggests {worst['apparent_time']:%F}" in page.inner_text("#panel-story")
    assert page.locator("#trial .point").count() > 0.15 * history.edges["dated"].sum()


def test_the_curves_have_the_bands_and_the_verdicts_of_growth(page, history):
    growth, chart = history.growth(), page.locator("[data-curve=clustering]")
    curve = growth["curves"].query("order == 'restored'")
    shown = chart.evaluate("chart => chart.data.slice(3).map((trace) => trace.y)")
    expected = curve[["clustering_low", "clustering_high", "clustering"]].to_numpy().T
    assert np.array(shown) == pytest.approx(expected, abs=1e-4)
    assert page.locator(".trend").all_inner_texts() == growth["trends"]["verdict"][:4].tolist()


def test_groups_are_listed_found_and_shown(browser, tmp_path):
    random, path = np.random.default_rng(0), tmp_path / "page.html"
    teams = (n // 2 + random.choice(6, 3, replace=False) for n in range(60))
    authors = [";".join(f"a{member}" for member in team) for team in teams]
    papers = pd.DataFrame({"paper": [f"<b>p{n}" for n in range(60)], "authors": authors})
    papers["time"] = pd.Series(1990 + np.arange(60) // 3, dtype="Int64").sample(40, random_state=0)
    papers["topic"] = ["Żubr", "lynx", "wolf"] * 20
    reading = {"group": "paper", "member": "authors", "member_separator": ";"}
    history = netchron.infer(papers, attributes=["topic"], **reading)
    history.report(path)
    with watched(browser, path) as page:
        assert "a date for 40 of the groups" in load(page, path).inner_text("#answer")
        listed = page.locator("#group-rows button")
        assert listed.all_inner_texts() == history.groups["group"].tolist()
        page.fill("#group-search", "zubr")
        page.check("#undated-only")
        wanted = history.groups.query("topic == 'Żubr' and not dated")
        assert listed.all_inner_texts() == wanted["group"].tolist()
        listed.first.click()
        name, time = wanted.iloc[0][["group", "time"]]
        members = papers.set_index("paper")["authors"][name].split(";")
        assert f"estimate that it took place around {time:.0f}" in page.inner_text("#panel-story")
        assert {row[0] for row in cells(page, "#panel-rows")} == set(members)
        page.fill("#search", " ".join(members[:2]))
        assert name in page.inner_text("#panel-story") and not page.locator("b").count()
        page.select_option("#colouring", "topic (of the groups)")
        assert "lynx" in page.locator("#explore .key").first.inner_text()


def test_the_drawing_is_coloured_by_an_attribute(page):
    page.select_option("#colouring", "medium (of the edges)")
    key = page.locator("#explore .key li")
    assert key.all_inner_texts()[1:3] == ["letter", "<u>call"]
    colour = key.nth(2).locator("rect").get_attribute("fill")
    calls = (barabasi_albert(150, seed=1)["source"] % 3 == 0).sum()
    assert lines(page, f"[stroke='{colour}']") == calls
    page.select_option("#colouring", "height (of the nodes)")
    assert key.all_inner_texts()[1:6] == [f"{low} to {low + 9}" for low in range(0, 50, 10)]
    colour = key.nth(1).locator("rect").get_attribute("fill")
    assert page.locator(f"#network .node[fill='{colour}']").count() == 30


def saved(page, figure, act="click"):
    with page.expect_download() as download:
        getattr(page.locator(f"figure:has({figure}) .save"), act)()
    svg = ElementTree.parse(download.value.path()).getroot()
    return download.value.suggested_filename, "|".join(svg.itertext())


def test_a_saved_picture_has_its_own_name_title_date_axes_and_key(page):
    page.fill("#slider", "49")
    name, text = saved(page, "#network")
    day = re.search(r"\d{4}-\d\d-\d\d", page.inner_text("#when"))[0]
    assert name == f"i-edges-network-{day}.svg"
    assert all(words in text for words in ("growing · <i>edges.csv", day, "Date given"))
    name, text = saved(page, "[data-curve=clustering]")
    assert name == "i-edges-clustering.svg"
    assert all(words in text for words in ("Clustering · ", "Edges formed", "Random order"))


def test_on_a_phone_a_swipe_scrolls_and_fingers_choose_zoom_and_save(browser, example):
    def touch(*fingers):
        """Each finger goes from its first point to its second."""
        for kind, share in (("Start", 0), *(("Move", step / 4) for step in range(1, 5))):
            points = [np.add(start, share * np.subtract(stop, start)) for start, stop in fingers]
            points = [{"x": float(x), "y": float(y)} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    def centre(part):
        page.eval_on_selector(part, "part => part.scrollIntoView({ block: 'center' })")
        return page.evaluate("new Promise(requestAnimationFrame).then(() => scrollY)")

    with watched(browser, example[1], **PHONE) as page:
        screen = load(page, example[1]).context.new_cdp_session(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        pieces = "dates => dates.map((date) => date.getClientRects().length)"
        assert set(page.locator(".date").evaluate_all(pieces)) == {1}
        assert page.locator(".lead .date").count() == 3

        start = centres(page)
        page.tap("#network", position=dict(zip("xy", start[-1], strict=True)))
        assert page.locator("circle.marked").count() == 1
        centre("#network")
        touch(((150, 370), (100, 370)), ((210, 370), (260, 370)))
        assert np.ptp(centres(page)[:, 0]) > 2 * np.ptp(start[:, 0])
        page.locator("button:text-is('Reset')").tap()
        assert saved(page, "#periods", "tap")[0] == "i-edges-timeline.svg"
        for chart in ("#network", "#panel-chart", "#periods"):
            top = centre(chart)
            touch(((180, 380), (180, 260)))
            page.wait_for_function("top => scrollY > top + 50", arg=top)


def test_a_notebook_shows_the_summary_and_a_page_that_cannot_reach_it(
    browser, history, tmp_path, monkeypatch
):
    path = tmp_path / "notebook.html"
    path.write_text(f"<meta charset=utf-8>{history._repr_html_()}", encoding="utf-8")
    with watched(browser, path) as page:
        page.goto(path.as_uri())
        assert f"{100 * history.accuracy:.0f} times in 100" in page.inner_text("body")
        frame = page.frames[1]
        frame.wait_for_selector("body[data-ready]")
        assert drawn(frame) == (150, len(history.edges))
        assert frame.evaluate("origin") == "null"
    monkeypatch.setattr(explorer, "MAX_INLINE_EDGES", 100)
    assert "iframe" not in history._repr_html_() and "history.report" in history._repr_html_()


def test_the_caveat_stands_beside_the_claim(words, grown):
    beside = r'"lead sentence">By our estimate.*</p>\s*<p class="sentence warning">.*'
    html, _ = words(grown.assign(time=grown["time"].iloc[[5, 200, 400]]))
    assert re.search(beside + "a date for 3 of the edges", html) and "<details" not in html
    births = pd.DataFrame({"node": range(0, 150, 3), "time": range(1950, 2000)})
    html, _ = words(grown[["source", "target"]], node_times=births)
    assert re.search(beside + "times that you gave for 50 nodes", html)
    assert "Of two undated nodes" in html


def test_with_every_date_given_the_two_accuracies_are_told_apart(words, grown):
    html, restored = words(grown.assign(time=grown["time"].rank() // 100))
    assert f"The {restored.attrs['expected_accuracy']:.0%} at the top" in html
    assert "<em>same</em> date" in html and "hidden edges with different dates" in html


def test_a_large_network_is_sampled_and_cut_to_the_size_limit(visit, tmp_path, monkeypatch):
    edges = barabasi_albert(4000, seed=1)[["source", "target"]]
    monkeypatch.setattr(histories, "MIN_EDGES", 100)
    monkeypatch.setattr(explorer, "MAX_BYTES", 2_200_000)
    page, _ = visit(edges, model="degree_product")
    assert (tmp_path / "page.html").stat().st_size < explorer.MAX_BYTES
    nodes, count = drawn(page)
    assert f"sample of {nodes:,} of the 4,000 nodes and {count:,} of" in page.inner_text("#drawn")
    assert f"ends with {edges.stack().value_counts().max()} edges" in page.inner_text("#panel")
    assert "The restored table has them all" in page.inner_text("#panel-note")


@pytest.mark.parametrize(
    ("times", "words"),
    [
        ([None], "No edge has a date"),
        (["2020-01-01 10:00", "2020-01-01 11:00"], "The order is as you gave it"),
        (["<2015", "<2015", "2015", "2016", None], "a bound for 2"),
        (pd.Categorical(["$x$", "<b>egg"], ["<b>egg", "$x$"], True), "between <b>egg and $x$"),
    ],
)
def test_small_and_odd_networks_get_a_page(visit, times, words):
    edges = pd.DataFrame({"source": range(len(times)), "target": -1, "time": times})
    page, _ = visit(edges, directed=True)
    assert words in page.inner_text("#answer")
    assert drawn(page) == (len(times) + 1, len(times))
    text = page.inner_text("body")
    assert not any(word in text for word in ("None", "null", "undefined", "NaN"))


@pytest.mark.parametrize("seed", range(3))
def test_a_sampled_node_comes_with_its_first_edge(seed):
    topology = netchron.read_network(barabasi_albert(3000, seed=seed)).topology
    order = np.random.default_rng(seed).permutation(topology.edge_count)
    sample = drawing.draw(topology, order, seed)
    firsts = {}
    for place, edge in enumerate(order):
        for node in (topology.sources[edge], topology.targets[edge]):
            firsts.setdefault(node, place)
    assert {firsts[node] for node in sample.nodes} <= set(sample.places)
    assert len(sample.nodes) < 1100


def test_the_trial_does_not_see_the_dates_that_it_hides():
    edges = barabasi_albert(400, seed=1)
    network = netchron.read_network(edges)
    shuffled = netchron.read_network(
        edges.assign(time=edges["time"].sample(frac=1, random_state=0).to_numpy())
    )
    features, ranker = Features(network.topology), create("spread", 0, "cpu")
    assert try_hidden_dates(features, network.dates, ranker, 0).accuracy > 0.8
    chance = try_hidden_dates(features, shuffled.dates, ranker, 0)
    assert chance.accuracy == pytest.approx(0.5, abs=0.08)
    assert len(chance.positions) == pytest.approx(0.2 * len(edges), abs=2)


def test_a_large_network_shows_the_cross_validation(words, partly_dated, monkeypatch):
    monkeypatch.setattr("netchron.dating.restoration.trial.MAX_EDGES_TO_REPEAT", 100)
    html, restored = words(partly_dated)
    # The page counts each held-out date once, and the printed figure weighs them.
    shown = float(re.search('"figure"><strong>(.*?)%', html)[1]) / 100
    assert shown == pytest.approx(restored.attrs["expected_accuracy"], abs=0.02)
    assert "in turns" in html


def test_the_page_repeats_itself_and_leaves_the_table_as_it_is(partly_dated, tmp_path):
    plain = netchron.restore(partly_dated, model="random")
    for name, edges in (("a.html", partly_dated), ("b.html", partly_dated[::-1])):
        pd.testing.assert_frame_equal(
            netchron.restore(edges, model="random", report=tmp_path / name), plain
        )
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_a_wrong_name_for_the_page_is_refused_before_any_output(grown, tmp_path):
    with pytest.raises(netchron.InputError, match=r"end its name in \.html"):
        netchron.restore(grown, tmp_path / "out.csv", report=tmp_path / "page.pdf")
    assert not list(tmp_path.iterdir())


def test_an_edge_leaves_the_drawing_when_it_ends(visit):
    ends = [2002.5, None, None, None]
    edges = pd.DataFrame(
        {"source": "hub", "target": [*"abcd"], "time": range(2001, 2005), "end": ends}
    )
    page, _ = visit(edges, end="end", model="random")
    assert "Edges that have ended: 1 of 4" in page.inner_text("#answer")
    assert all("ended 2002.5" in page.inner_text(part) for part in ("#ends", "#panel-rows"))
    assert drawn(page) == (5, 3) and "1 ended" in page.inner_text("#moment")
    page.fill("#slider", "1")
    assert drawn(page) == (3, 2) and "ended" not in page.inner_text("#moment")
