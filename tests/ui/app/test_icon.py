def test_the_window_has_modkits_icon(user):
    picture = user.window.windowIcon().pixmap(64).toImage()
    assert picture.pixelColor(32, 10).name() == "#1a62c6"
