import pytest

from parsers.civ4.worldbuilder import ScenarioFile
from parsers.civ4.worldbuilder_edits import with_line, with_partner, with_value, without_line
from parsers.splice import spliced


class Plot:
    """A scenario whose last block is a plot with these bytes."""

    def __init__(self, written):
        self.file = ScenarioFile(b"BeginGame\nEndGame\n" + written)
        [self.block] = self.file.blocks["Plot"]
        self.lines = list(self.file.lines(self.block))

    def after(self, splice):
        return spliced(self.file.data, [splice]).partition(b"EndGame\n")[2]

    def set(self, text):
        return self.after(with_value(self.file, self.lines[0], self.lines[0].values[-1], text))

    def add(self, *values, position=None):
        return self.after(with_line(self.file, self.block, position, values))


@pytest.mark.parametrize(
    ("line", "text", "edited"),
    [
        (b"  x=1 , y=2 , Mine=3 \r", "40", b"  x=1 , y=40 , Mine=3 \r"),
        (b"Landmark", "León", b"Landmark=Le\xf3n"),
        (b"Landmark=K\xc3\xb6ln", "León", b"Landmark=Le\xc3\xb3n"),
        (b"TeamReveal=0,1,", "3,7,", b"TeamReveal=3,7,"),
    ],
)
def test_only_the_value_changes(line, text, edited):
    assert Plot(b"BeginPlot\n%s\nEndPlot" % line).set(text) == b"BeginPlot\n%s\nEndPlot" % edited


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        (b"Landmark", "Here, there", "a comma"),
        (b"Landmark", "a=b", "an equals sign"),
        (b"Landmark", "a\nEndPlot", "a line break"),
        (b"Landmark", "Жито", "Ж"),
        (b"Landmark", "By (private)", "hidden text"),
        (b"TeamReveal", "0, 1", "team numbers with commas"),
    ],
)
def test_text_that_the_game_would_not_read_back_is_refused(key, text, cause):
    with pytest.raises(ValueError, match=cause):
        Plot(b"BeginPlot\n%s=1\nEndPlot" % key).set(text)


def test_a_new_line_is_indented_and_ended_like_the_others():
    plot = Plot(b"BeginPlot\r\n  PlotType=2\r\nEndPlot")
    assert plot.add(("x", "1"), ("y", "2")) == b"BeginPlot\r\n  x=1, y=2\r\n  PlotType=2\r\nEndPlot"
    last = plot.add(("isNOfRiver", "1"), position=plot.lines[0].end)
    assert last == b"BeginPlot\r\n  PlotType=2\r\n  isNOfRiver\r\nEndPlot"
    assert (
        Plot(b"BeginPlot\n EndPlot").add(("PlotType", "3")) == b"BeginPlot\n \tPlotType=3\n EndPlot"
    )


def test_a_partner_joins_its_line_and_a_line_goes_whole():
    plot = Plot(b"BeginPlot\n\tFeatureType=FEATURE_ICE \nEndPlot")
    joined = plot.after(with_partner(plot.file, plot.lines[0], "FeatureVariety", "1"))
    assert joined == b"BeginPlot\n\tFeatureType=FEATURE_ICE, FeatureVariety=1 \nEndPlot"
    assert plot.after(without_line(plot.block, plot.lines[0])) == b"BeginPlot\nEndPlot"


def test_a_block_on_one_line_neither_gains_nor_loses_lines():
    plot = Plot(b"BeginPlot, PlotType=2, EndPlot")
    with pytest.raises(ValueError, match="EndPlot needs a line of its own"):
        plot.add(("Landmark", "Here"))
    with pytest.raises(ValueError, match="also begins or ends its Plot block"):
        without_line(plot.block, plot.lines[0])
