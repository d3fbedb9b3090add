"""Lines of Python that raise an exception as soon as they run."""

import pytest

from tests.helpers import opened
from tests.modkit.games.civ4.checks.scripts.test_scripts import findings, game_script, script

SOUND = """\
from CvPythonExtensions import *
limit = 3
class Rule:
	def run(self, first=1, *rest, **named):
		a, (b, c) = d = rest
		for x, y in named.items(): total = x
		try: import math as m
		except ValueError, error: print error, u"a", m. pi, 1e5
		if a: e = 1; f = 2
		call(key=lambda item: item, flag=true)
		return [n for n in (a, b, c, d, e, f, y, first, total, limit, int, plotXY(0, 0))]
"""


def test_every_way_of_binding_a_name_is_known(demo):
    script(demo, "Rules", SOUND)
    assert findings(demo) == []


def test_a_variable_of_another_function_is_undefined(demo):
    game_script(demo, "CvUtil", "pass\n")
    code = "import CvUtil\ndef a(plot):\n\treturn plot\ndef b(plots):\n\treturn plot == plots\n"
    script(demo, "Rules", code)
    [found] = findings(demo)
    assert (found["key"], found["severity"]) == ("script-undefined-name", "warning")
    assert (found["field"], found["line"], found["column"]) == ("b", 5, 9)
    assert found["fix"] == "Did you mean plots?"


@pytest.mark.parametrize(
    "head", ["from Shared import *", "from Unknown import *", "import os; exec 'x'", ""]
)
def test_a_name_may_come_from_elsewhere(demo, head):
    script(demo, "Shared", "limit = 3\n")
    script(demo, "Rules", f"{head}\ndef run():\n\treturn limit\n")
    assert findings(demo) == []


def test_one_value_for_a_text_gets_its_comma(demo):
    calls = ('text.getText("A", (city.getNameKey()))', 'text.getText("A", (values))')
    path = script(demo, "Rules", "\n".join(calls))
    assert [(f["key"], f["line"]) for f in findings(demo)] == [("script-no-tuple", 1)]
    project = opened(demo.civ4)
    project.check(fix=True)
    project.save()
    assert path.read_text().startswith('text.getText("A", (city.getNameKey(), ))\n')
