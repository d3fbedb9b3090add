import pytest

from parsers.privacy import wide_addresses, without_addresses

ADDRESSES = ["ann@example.org", "a.b+civ-4@mail.example-1.co.uk", "zoë@example.org"]
OTHERS = ["@BEGINEVENTS", "5 @ 1.50", "ann@home", "Rome"]


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_is_found_in_text_and_among_bytes(address):
    assert without_addresses(f"Ask <{address}>, {address}.") == "Ask <(private)>, (private)."
    data = b"\1\0\0" + f"Ask {address} now".encode("utf-16-le")
    assert [data[span].decode("utf-16-le") for span in wide_addresses(data)] == [address]


@pytest.mark.parametrize("text", OTHERS)
def test_other_text_is_left_alone(text):
    assert without_addresses(text) == text
    assert list(wide_addresses(text.encode("utf-16-le"))) == []
