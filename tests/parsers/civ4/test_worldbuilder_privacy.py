import pytest

from parsers.civ4.worldbuilder_privacy import without_secrets


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("\tAdminPassword=a, b\r\nGameTurn=1", "\tAdminPassword=(private)\r\nGameTurn=1"),
        ("SMTPHost = mail", "SMTPHost =(private)"),
        ("steam_id: 765611", "steam_id:(private)"),
        ("Description=By ann@example.org, 2007", "Description=By (private), 2007"),
        ("ScriptData=(dp0 S'passwd' S'hunter2'", "ScriptData=(private)"),
        ("ScriptData=(dp0 S'gold' I5", "ScriptData=(dp0 S'gold' I5"),
    ],
)
def test_what_is_private_is_blanked_to_the_end_of_its_line(text, public):
    assert without_secrets(text) == public
