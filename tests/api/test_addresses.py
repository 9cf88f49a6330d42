"""Who a request counts as, on a stage."""

from types import SimpleNamespace

import pytest

from chalicelib.routes.call import Call

PEER = "198.51.100.1"


def call(peer, forwarded=""):
    return Call(SimpleNamespace(context={"identity": {"sourceIp": peer}}, headers={"x-forwarded-for": forwarded}))


@pytest.mark.parametrize(
    ("identity", "spellings"),
    [
        ("192.0.2.7", ["192.0.2.7", "192.0.2.7:5000", " 192.0.2.7:5000 ", '\t"192.0.2.7:1" ']),
        ("192.0.2.7", ["::ffff:192.0.2.7", "[::ffff:192.0.2.7]:5000", "::ffff:192.0.2.7:5000", "[192.0.2.7]"]),
        (
            "2001:db8::/64",
            ["2001:db8::1", "[2001:DB8::2]", "[2001:db8::1]:5000", " [ 2001:db8::1 ] ", "2001:db8::1%eth0"],
        ),
        ("2001:db8:0:1::/64", ["2001:db8::1:2:3:4:5", "2001:db8:0:1:2:3:4:5:50000", "[2001:db8:0:1::1%3]:5000"]),
    ],
)
def test_a_client_is_the_same_however_its_address_is_written(identity, spellings):
    for written in spellings:
        assert call(PEER, f"203.0.113.9, {written}, {PEER}").client_address == identity
        assert (call(written).peer_address, call(written).client_address) == (identity, identity)


@pytest.mark.parametrize("written", ["", "unknown", "5000", "192.0.2.7:http", "192.0.2.777", "[", "9" * 5000])
def test_what_is_no_address_counts_as_the_peer_and_is_logged(written, caplog):
    assert call(PEER, f"{written}, {PEER}").client_address == PEER
    assert '"event":"unreadable_address"' in caplog.text
