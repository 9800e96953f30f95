"""The C library, called from C."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import noguess
from benchmarks.harness import Row, rates, versus

_FOLDER = Path(__file__).parents[1] / "build" / "c"

# It makes as many boards as it is told to, and prints the processor's seconds for that.
_TIMER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "noguess.h"

int main(int count, char **words) {
    size_t size = noguess_workspace_size(30, 16);
    noguess_engine *engine = noguess_open(malloc(size), size);
    noguess_request request;
    noguess_request_init(&request, 30, 16, 99);
    int8_t numbers[16 * 30];
    clock_t began = clock();
    for (long boards = atol(words[count - 1]); request.index < boards; request.index++)
        if (noguess_generate(engine, &request, numbers) != NOGUESS_OK) return 1;
    printf("%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);
}
"""


def from_c() -> Iterator[Row]:
    """Both make the same boards, and both are timed by the processor's clock."""
    work = "expert boards from C, one call a board"
    if not shutil.which("cc"):
        yield Row(work, "there is no cc")
        return
    subprocess.run([sys.executable, "-m", "compiler.c_library"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "timer.c")).write_text(_TIMER)
        timer, archive = Path(folder, "timer"), _FOLDER / "libnoguess.a"
        subprocess.run(["cc", "-O2", f"-I{_FOLDER}", source, archive, "-o", timer], check=True)

        def in_c(count: int) -> tuple[int, float]:
            return count, float(subprocess.check_output([timer, str(count)]))

        yield versus(work, rates(ours=in_c, generate_many=_in_python), 0.8)


def _in_python(count: int) -> tuple[int, float]:
    began = time.process_time()
    noguess.generate_many("expert", count, seed=0, workers=1)
    return count, time.process_time() - began
