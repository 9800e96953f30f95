import json
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def node():
    return shutil.which("node") or pytest.skip("There is no node.")


@pytest.fixture(scope="session")
def ask(node):
    """The package's answers to some calls, each a list of a name and its arguments."""

    def ask(calls, driver="answer.mjs"):
        script = Path(__file__).with_name(driver)
        given = json.dumps(calls).encode()
        return json.loads(subprocess.check_output([node, script], input=given, timeout=300))

    return ask
