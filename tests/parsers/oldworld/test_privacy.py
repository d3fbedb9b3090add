import pytest

from parsers.oldworld.privacy import public_text


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("<P Password='a' ID='1' Email=\"\">", '<P Password="(private)" ID=\'1\' Email="">'),
        ('<P CustomReminder="a\nb">', '<P CustomReminder="(private)\n">'),
        ("<Pings><P>a</P>\n</Pings><Turn>", "<Pings>(private)\n</Pings><Turn>"),
        ('<HostPassword v="a/>b" /><Turn>', "<HostPassword>(private)</HostPassword><Turn>"),
        ("<ChatLogList /><PingsSeen>1</PingsSeen>", "<ChatLogList /><PingsSeen>1</PingsSeen>"),
        ("<ChatLogList><Text>cut short", "<ChatLogList>(private)</ChatLogList>"),
        ("<Name>ann&#x40;example.org</Name>", "<Name>(private)</Name>"),
        (
            '<P OnlineID="76561190000000009"><Text>76561190000000009 won</Text>',
            '<P OnlineID="(private)"><Text>(private) won</Text>',
        ),
        ('<P Password="4"><Turn>4</Turn>', '<P Password="(private)"><Turn>4</Turn>'),
    ],
)
def test_what_is_private_is_blanked_and_every_line_stays(text, public):
    assert public_text(text) == public
