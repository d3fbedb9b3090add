from tests.helpers import write
from tests.modkit.games.civ2.samples import RULES
from ui.window.help import submenus


def test_the_chosen_code_page_is_remembered_for_that_scenario(user, demo):
    def first_unit():
        data = user.view.session.workspace.data
        return data.name(data.find("unit_type:0"))

    rules = RULES.replace("Farmers", "Поселенцы").encode("cp1251")
    write(demo.civ2.path.parent / "RULES.TXT", rules)
    user.open(demo.civ2)
    assert "code page" in user.window.statusBar().currentMessage()
    file = user.window.menus.file
    [menu] = [submenus(file)[item] for item in file.actions() if "Code P" in item.text()]
    next(item for item in menu.actions() if "1251" in item.text()).trigger()
    assert first_unit() == "Поселенцы"
    user.open(demo.civ4)
    assert user.view.session.workspace.files.code_page == "cp1252"
    user.open(demo.civ2)
    assert first_unit() == "Поселенцы"
