import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no chromium.")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
