from PySide6.QtCore import QObject

from ui.previews import pacer


def test_a_slow_preview_shows_its_headline_at_once_and_the_rest_after_a_pause(qtbot, monkeypatch):
    clock, shown, costs, parent = [0.0], [], {"all": 0.001, "headline": 0.001}, QObject()
    monkeypatch.setattr(pacer, "perf_counter", lambda: clock[0])

    def show(what):
        shown.append(what)
        clock[0] += costs[what]

    paced = pacer.Pacer(parent, lambda: show("all"), lambda: show("headline"))
    paced.start_anew()
    costs["all"] = 0.05
    for _ in range(3):
        paced.keep_up()
    assert shown == ["all", "all", "headline", "headline"]
    costs["headline"] = 2
    for _ in range(3):
        paced.keep_up()
    qtbot.waitUntil(lambda: shown[4:] == ["headline", "all"])
