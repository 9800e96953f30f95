import pytest

import noguess


@pytest.fixture
def visit(browser, tmp_path):
    """Opens boards, or a page's path. The page may make no error, and ask for no other file."""
    contexts, faults = [], []

    def visit(boards, link="", **device):
        path = boards
        if not hasattr(boards, "as_uri"):
            noguess.write(boards, path := tmp_path / f"{len(contexts)}.html")
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        own = (path.as_uri(), "blob:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(path.as_uri() + link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
