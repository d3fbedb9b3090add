from itertools import permutations

from ui.app.launch import application
from ui.previews.live_text import Cell, LiveText

TEXTS = ("12", "1,250 gold", "", "<b>&amp;", " two  spaces ", "a\nb", "\U0001f3f0 keep")


def page(text):
    step = [Cell(text, closing=' <a href="x">link</a>'), Cell(text, "", "<b>", "</b>")]
    return ["<p>Note</p>", [], [[Cell(text, 'style="color:red"')]], [[Cell("Why")], step]]


def test_a_page_is_the_same_whatever_was_shown_before(qtbot):
    application()
    for earlier, later in permutations(TEXTS, 2):
        retyped, fresh = LiveText(), LiveText()
        retyped.show_page(page(earlier))
        retyped.show_page(page(later))
        fresh.show_page(page(later))
        assert retyped.toHtml() == fresh.toHtml(), (earlier, later)


def test_other_numbers_need_no_new_document(qtbot):
    application()
    text = LiveText()
    text.show_page(page("12"))
    text.setHtml = None
    text.show_page(page("1,250 gold"))
    assert text.toPlainText().count("1,250 gold") == 3
