"""The page of `stencilopt show --format html`, in Chromium."""

import json
import pathlib
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = pathlib.Path(__file__).parents[2]
SAMPLES = ROOT / "stencils/x86_64-unknown-linux-gnu"
SPLIT = ["--layout=split", "--live-out=r12,r13,r14", "--convention=preserve-none"]
WIDE, NARROW = {"width": 1500, "height": 900}, {"width": 380, "height": 700}


def show(*arguments):
    command = ["cargo", "run", "--quiet", "--locked", "--", "show", *arguments]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


@pytest.fixture(scope="module")
def samples():
    return show(SAMPLES, *SPLIT, "--format=html")


@pytest.fixture(scope="module")
def model():
    return {stencil["name"]: stencil for stencil in json.loads(show(SAMPLES, *SPLIT, "--format=json"))["stencils"]}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is missing; run scripts/install-tools"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def load(browser, tmp_path):
    """Opens a page. It must then raise no error, log nothing, open no dialog and ask for no other file."""
    context, faults, path = browser.new_context(viewport=WIDE), [], tmp_path / "page.html"
    page = context.new_page()
    for event in ["pageerror", "console"]:
        page.on(event, lambda fault: faults.append(fault))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))

    def load(html, stencil=""):
        path.write_bytes(html)
        page.goto(f"{path.as_uri()}#{stencil}")
        return page

    yield load
    context.close()
    assert faults == []


def names(page):
    return page.locator("#stencils tbody a").all_text_contents()


def write_stencil(path, code):
    path.write_text(f".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{code}\n")
    return path


def figure(stencil, key):
    return {**stencil["after"][0]["cost"], "gain": stencil["after"][0]["gain"]}[key]


@pytest.mark.parametrize("title, key", [("Bytes", "bytes"), ("Jumps", "taken_jumps"), ("Gain", "gain")])
def test_a_column_sorts_both_ways(load, samples, model, title, key):
    page = load(samples)
    for falls in [True, False]:
        page.get_by_role("button", name=title).click()
        expected = sorted((figure(stencil, key) for stencil in model.values()), reverse=falls)
        assert [figure(model[name], key) for name in names(page)] == expected


@pytest.mark.parametrize(
    "label, value, is_wanted",
    [
        ("Filter by name", "INT binary", lambda it: "int" in it["name"] and "binary" in it["name"]),
        ("Bytes", "100", lambda it: figure(it, "bytes") >= 100),
        ("Jumps", "0.7", lambda it: figure(it, "taken_jumps") >= 0.7),
        ("Gain", "20", lambda it: figure(it, "gain") >= 0.195),
    ],
)
def test_a_filter_keeps_what_it_says(load, samples, model, label, value, is_wanted):
    page = load(samples)
    page.get_by_label(label).fill(value)
    expected = [name for name, stencil in model.items() if is_wanted(stencil)]
    assert 0 < len(expected) < len(model) and names(page) == expected
    expect(page.get_by_role("status")).to_have_text(f"{len(expected)} of {len(model)} stencils")


def test_advice_filters_and_leads_to_its_line(load, samples, model):
    page = load(samples)
    page.get_by_label("Filter by advice").select_option("frame")
    lines = {name: it["line"] for name in model for it in model[name]["advice"] if it["topic"] == "frame"}
    assert names(page) == list(lines)
    name, line = lines.popitem()
    page.get_by_role("link", name=name, exact=True).click()
    page.get_by_role("button", name=f"line {line}", exact=True).first.click()
    expect(page.locator(".chosen .number").first).to_have_text(str(line))
    page.get_by_label("Filter by name").fill("no such name")
    expect(page.get_by_text("No stencil matches.")).to_be_visible()


OVERLAPS = """() => {
    const boxes = [...document.querySelectorAll(".node rect")].map((node) => node.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
}"""


def check_side(page, side, listing):
    blocks = listing["blocks"]
    edges = [edge for block in blocks for edge in block["edges"]]
    page.get_by_role("button", name=side, exact=True).dispatch_event("click")
    cells = page.locator(f".listing .code:nth-child({2 if side == 'Before' else 3}) .text")
    code = [" ".join(text.split()) for text in cells.all_text_contents()]
    assert code == [line["text"] for block in blocks for line in block["lines"]]
    assert sorted(page.locator(".node .name").all_text_contents()) == sorted(block["name"] for block in blocks)
    assert page.locator(".edge").count() == len(edges)
    assert page.locator(".edge.hot").count() == sum(edge["hot"] for edge in edges)
    assert page.evaluate(OVERLAPS) == 0


def test_each_stencil_shows_its_code_and_its_graphs(load, samples, model):
    page = load(samples)
    assert any(len(stencil["after"]) > 1 for stencil in model.values())
    for name, stencil in model.items():
        page.evaluate("(name) => { location.hash = name }", name)
        expect(page.locator("h2")).to_have_text(name)
        check_side(page, "Before", stencil["before"])
        for index, form in enumerate(stencil["after"]):
            if index:
                page.get_by_role("button", name=f"Variant {index}").click()
            check_side(page, "After", form)


def test_800_stencils_are_drawn_only_when_opened(load, tmp_path):
    for index in range(800):
        shutil.copy(SAMPLES / "guard_shape.s", tmp_path / f"op {index}.s")
    page = load(show(tmp_path, "--format=html"))
    assert len(names(page)) == 800 and page.locator("svg, .listing").count() == 0
    page.get_by_role("link", name="op 799").click()
    expect(page.locator("svg")).to_have_count(1)
    page.reload()
    expect(page.locator("h2")).to_have_text("op 799")


def test_two_stencils_with_one_name_both_open(load):
    page = load(show(SAMPLES / "nop.s", "stencils/aarch64-unknown-linux-gnu/nop.s", "--format=html"))
    for index, arch in enumerate(["x86_64", "aarch64"]):
        page.get_by_role("link", name="nop").nth(index).click()
        expect(page.locator(".title p")).to_contain_text(f"· {arch}")


def test_the_keyboard_reaches_everything(load, samples):
    page = load(samples)
    page.keyboard.type("/guard")
    first, second = names(page)[:2]
    for key, name in [("ArrowDown", first), ("ArrowDown", second), ("End", names(page)[-1]), ("Home", first)]:
        page.keyboard.press(key)
        expect(page.locator("h2")).to_have_text(name)
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()
    for _ in range(20):
        if page.locator(".node:focus").count() == 0:
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".chosen").first).to_contain_text("B0")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name=first)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(page.locator("[aria-sort=descending]")).to_have_text("Gain")


def test_a_narrow_window_shows_one_part_at_a_time(load, samples):
    page = load(samples)
    page.set_viewport_size(NARROW)
    overflowing = """() => [...document.querySelectorAll("html, #scroller, main, .views > :not(.graph)")]
        .filter((part) => part.scrollWidth > part.clientWidth).length"""
    expect(page.locator("main")).to_be_hidden()
    assert page.evaluate(overflowing) == 0
    page.get_by_role("link", name="load_attribute").click()
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator(".listing")).to_be_visible()
    assert page.evaluate(overflowing) == 0
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="load_attribute")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("link", name="All stencils").click()
    expect(page.locator("nav")).to_be_visible()


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)]
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_in_both_schemes(load, samples, scheme):
    page = load(samples, "load_attribute")
    page.emulate_media(color_scheme=scheme)
    ground = luminance(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert (ground > 0.5) == (scheme == "light")
    texts = page.locator("main :is(h2, b, span, code, button)")
    for colour in set(texts.evaluate_all("(texts) => texts.map((text) => getComputedStyle(text).color)")):
        darker, lighter = sorted([ground, luminance(colour)])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colour


def test_names_symbols_and_comments_stay_text(load, tmp_path):
    name = "<u onclick='x'>é & \"%41#"
    page = load(show(shutil.copy(ROOT / "tests/show/awkward.s", tmp_path / f"{name}.s"), "--format=html"))
    expect(page.locator("h2")).to_have_text(name)
    for text in ["<img src=x onerror=alert(1)>", "</script><script>alert(2)</script><!--", "&amp;", ".L<b>label</b>"]:
        expect(page.locator(".listing")).to_contain_text(text)
    expect(page.locator("svg")).to_contain_text(r"<i>&lt;\u{1b}[2J")
    assert page.locator("img, i, u").count() == 0


def test_a_huge_stencil_opens_in_parts(load, tmp_path):
    code = "cmpq $1, (%r12)\njne _JIT_JUMP_TARGET\n" * 1000 + "jmp _JIT_CONTINUE"
    page = load(show(write_stencil(tmp_path / "huge.s", code), "--format=html"))
    expect(page.locator(".graph")).to_contain_text("--format dot")
    expect(page.locator(".listing")).not_to_contain_text("B999")
    page.get_by_text("Show more rows").click()
    expect(page.locator(".listing")).to_contain_text("B999")


def test_a_stencil_that_is_kept_has_a_listing_and_no_figures(load, tmp_path):
    page = load(show(write_stencil(tmp_path / "kept.s", "je .+4\nincl (%r12)\njmp _JIT_CONTINUE"), "--format=html"))
    expect(page.locator(".advice")).to_contain_text("Kept as it is")
    expect(page.locator(".listing")).to_contain_text("incl")
    assert page.locator(".figures").count() == 0
