"""One headless Chromium for all of the viewer's tests."""

import shutil
from urllib.parse import quote, urlencode

import pytest

from roomspace.api.reading import view
from roomspace.output.viewer import contents, ids

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
HEIGHTS = {1440: 900, 1280: 800, 1024: 768, 390: 780}


@pytest.fixture(scope="module")  # While it is open, no other test can start an event loop.
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=30_000)
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def site_of(tmp_path_factory):
    """A dataset's site, in small chunks. Each is written once."""
    pages = {}

    def write(dataset):
        if dataset not in pages:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(contents, "ROOMS_PER_CHUNK", 4)
                patch.setattr(contents, "QUESTIONS_PER_CHUNK", 30)
                patch.setattr(ids, "IDS_PER_CHUNK", 50)
                pages[dataset] = view(dataset, tmp_path_factory.mktemp("site"))
        return pages[dataset]

    return write


@pytest.fixture
def visit(browser, site_of):
    """Open a dataset's site from disk, on a phone if narrow. It must stay quiet and offline."""
    pages, faults = [], []

    def go(dataset, width=1440, **state):
        if not pages:
            size, phone = {"width": width, "height": HEIGHTS[width]}, width < 500
            pages.append(page := browser.new_page(viewport=size, has_touch=phone, is_mobile=phone))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r))
        (page,) = pages
        page.goto("about:blank")
        page.goto(f"{site_of(dataset).as_uri()}#{urlencode(state, quote_via=quote)}")
        page.wait_for_selector("h1")
        return page

    go.faults = faults
    yield go
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def on_screen():
    """Whether an element is wholly in the window, with nothing over its top."""
    return lambda locator: locator.evaluate(
        """element => {
            const {left, top, right, bottom} = element.getBoundingClientRect();
            const over = document.elementFromPoint((left + right) / 2, top + 3);
            return top >= 0 && bottom <= innerHeight && right <= innerWidth
                && element.contains(over);
        }"""
    )
