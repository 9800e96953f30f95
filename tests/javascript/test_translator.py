"""The translator refuses what it cannot translate, so that no fault waits for a user."""

import dataclasses
import json

import pytest

import noguess
from noguess.javascript import build
from noguess.javascript.expressions import UntranslatableError
from noguess.javascript.stand_ins import PHRASES
from noguess.javascript.translator import Translator
from noguess.model import wording
from noguess.model.shape import Shape

PACKAGE = build.BUNDLES[0]


def test_syntax_that_has_no_translation_is_named_with_its_place():
    with pytest.raises(UntranslatableError, match=r"hints\.py:\d+: .* with reading"):
        Translator([], ()).module([noguess.deduce])


def test_a_method_that_the_runtime_lacks_is_named():
    with pytest.raises(UntranslatableError, match=r"The runtime has no .*hex"):
        dataclasses.replace(PACKAGE, exports=[Shape.fields_with_holes]).is_stale()


def test_a_change_to_a_constant_of_the_library_makes_the_package_stale(monkeypatch, tmp_path):
    fresh = dataclasses.replace(PACKAGE, path=tmp_path / "noguess.js")
    assert fresh.is_stale()
    fresh.path.write_text(fresh._first_line(fresh._translated()))
    assert not fresh.is_stale()
    monkeypatch.setattr(wording, "MOST_NAMED", 13)
    assert fresh.is_stale()


def test_every_phrase_to_be_reworded_is_still_in_the_library():
    library = PACKAGE._translated()
    assert [new for new in PHRASES.values() if json.dumps(new)[1:-1] not in library] == []
