import subprocess
import sys


def test_a_summary_imports_nothing_that_only_tables_and_calendars_need(scenario):
    script = "import sys, modkit.cli.main as m; m.main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", script, "inspect", scenario.path, "--json"]
    imported = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    assert "modkit.games.civ2.saves.overview" in imported
    assert not imported & {
        "modkit.games.civ2.data.tables.cities",
        "modkit.rules.timeline",
        "PIL",
        "lxml",
    }
