"""LAN discovery between real processes, on networks with no default route."""

import random
import time

import pytest

from protocol import beacon
from protocol.beacon import DISCOVERY_PORT, Reply
from protocol.transport.discovery import DATAGRAMS_PER_TURN, TURN_S
from tests.lan.namespaces import needs_namespaces, private_lan
from tests.lan.peer import Peer, Plain, eventually

pytestmark = needs_namespaces
ANY = "0.0.0.0"
QUERY = beacon.encode_query()


@pytest.fixture
def lan():
    with private_lan(2) as lan:
        yield lan


def relays(host, *each):
    """One process that answers for each (address, port, tls)."""
    peer = Peer(host, "relays", *each)
    assert peer.next() == []
    return peer


def searcher(host, bind=ANY):
    peer = Peer(host, "searcher", bind)
    assert peer.next() == "searching"
    return peer


def sighted(searching, *urls):
    """Each URL's relay id, once all have answered two queries. No other URL may be sighted."""
    ids = {url: [] for url in urls}

    def take():
        relay_id, url = searching.next()
        assert url in ids
        ids[url].append(relay_id)
        return all(len(seen) >= 2 for seen in ids.values())

    eventually(take)
    assert all(len(set(seen)) == 1 for seen in ids.values())
    return [seen[0] for seen in ids.values()]


def garbage(valid):
    chance = random.Random(3)
    noise = [chance.randbytes(size) for size in (1, 20, 64, 1400, 9000)]
    return [*noise, *(valid[:size] for size in range(0, len(valid), 3)), valid[:-1]]


def test_relays_that_share_a_machine_are_all_found_from_it_and_from_another(lan):
    home, away = lan.hosts
    relays(home, (ANY, 1001, False))
    relays(home, (ANY, 1002, True))
    urls = f"ws://{home.address}:1001", f"wss://{home.address}:1002"
    first, second = sighted(searcher(away), *urls)
    assert first != second
    assert sighted(searcher(home), *urls) == [first, second]


def test_every_interface_is_searched_and_a_relay_on_two_has_one_id(lan):
    home, away = lan.hosts
    lan.add_network(home, away)
    relays(home, (ANY, 1001, False))
    urls = [f"ws://{address}:1001" for address in home.addresses]
    first, second = sighted(searcher(away), *urls)
    assert first == second
    sighted(searcher(away, away.addresses[1]), urls[1])


def test_a_relay_bound_to_one_address_is_sighted_there_and_only_from_that_network(lan):
    home, away = lan.hosts
    stranger = lan.add_host(lan.add_network(home))
    alias = "10.77.0.200"  # the system would never choose to reply from it
    home.ip(f"address add {alias}/24 dev eth0")
    relays(home, (alias, 1001, False), (ANY, 1002, False))
    sighted(searcher(away), f"ws://{alias}:1001", f"ws://{home.address}:1002")
    sighted(searcher(stranger), f"ws://{home.addresses[1]}:1002")


def test_interfaces_may_come_and_go(lan):
    home, away = lan.hosts
    relays(home, (ANY, 1001, False))
    everywhere, waiting = searcher(away), searcher(away, "10.77.1.2")
    sighted(everywhere, f"ws://{home.address}:1001")
    away.ip("address flush dev eth0")
    lan.add_network(home, away)
    url = f"ws://{home.addresses[1]}:1001"
    eventually(lambda: everywhere.next()[1] == url)
    assert waiting.next()[1] == url


def test_on_loopback_neither_side_opens_a_socket(lan):
    home, _ = lan.hosts
    relays(home, *((host, 1001, False) for host in ("127.0.0.1", "127.1", "localhost", "::1")))
    assert searcher(home, "127.0.0.1").ask() == "settled"
    assert home.run(["ss", "--udp", "--all", "--no-header"]) == ""
    relays(home, (ANY, 1001, False))
    assert str(DISCOVERY_PORT) in home.run(["ss", "--udp", "--all", "--no-header"])


def test_a_taken_port_costs_one_warning(lan):
    home, _ = lan.hosts
    Plain(home, DISCOVERY_PORT)
    relay = Peer(home, "relays", (ANY, 1001, False))
    [warning] = relay.next()
    assert f"{DISCOVERY_PORT} (Address already in use)" in warning
    assert relay.ask(True) == [warning]


def test_an_unwilling_relay_is_silent_until_it_is_willing(lan):
    home, away = lan.hosts
    shy = relays(home, (ANY, 1001, False))
    shy.ask(False)
    relays(home, (ANY, 1002, False))
    searching = searcher(away)
    sighted(searching, f"ws://{home.address}:1002")
    shy.ask(True)
    eventually(lambda: searching.next()[1] == f"ws://{home.address}:1001")


def test_only_a_whole_query_from_the_lan_is_answered_and_with_fewer_bytes(lan):
    home, away = lan.hosts
    relays(home, (ANY, 1001, False))
    to = home.address, DISCOVERY_PORT
    afar = lan.add_host()
    afar.ip("address flush dev eth0", "address add 10.78.0.3/8 dev eth0")
    home.ip("route add 10.78.0.0/24 dev eth0")
    outsider, babbler, asker = Plain(afar, 5000), Plain(away), Plain(away)
    outsider.send([QUERY], to)
    babbler.send([*garbage(QUERY), beacon.encode_reply(Reply(bytes(8), 1, False)) * 4], to)
    asker.send([QUERY + b"from a later version"], to)
    [(reply, _)] = eventually(asker.heard)
    assert beacon.decode_reply(reply).port == 1001
    assert len(reply) <= len(QUERY)
    assert babbler.heard() == []
    Plain(home).send([b"in reach"], ("10.78.0.3", 5000))
    assert [data for data, _ in eventually(outsider.heard)] == [b"in reach"]


def test_replies_to_a_flood_are_limited_and_the_relay_is_found_afterwards(lan):
    home, away = lan.hosts
    relays(home, (ANY, 1001, False))
    flooder = Plain(away)
    began = time.monotonic()
    flooder.send([QUERY] * 1000, (home.address, DISCOVERY_PORT))
    replies = len(eventually(lambda: (heard := flooder.heard())[150:] and heard))
    # A part of a turn at each end counts in full. A slow machine only raises the allowance.
    assert replies <= DATAGRAMS_PER_TURN * (2 + (time.monotonic() - began) / TURN_S)
    sighted(searcher(away), f"ws://{home.address}:1001")


def test_a_search_outlasts_garbage_and_believes_only_a_replys_source(lan):
    home, away = lan.hosts
    impostor, searching = Plain(home, DISCOVERY_PORT), searcher(away)
    [(query, source), *_] = eventually(impostor.heard)
    assert query == QUERY
    reply = beacon.encode_reply(Reply(b"relay id", 1001, False))
    impostor.send([*garbage(reply), QUERY, reply + b"host=10.77.0.99"], source)
    assert searching.next() == [b"relay id".hex(), f"ws://{home.address}:1001"]


def test_the_likeliest_address_for_an_invite_comes_first(lan):
    home, _ = lan.hosts
    others = {
        "wlan0": "169.254.7.7/16",
        "docker0": "172.17.0.1/16",
        "tailscale0": "100.64.0.9/32",
        "eth1": "100.70.0.9/24",
        "wlan1": "192.168.1.20/24",
    }
    home.ip("address flush dev eth0")
    for name, address in others.items():
        home.ip(f"link add name {name} type bridge", f"address add {address} dev {name}")
    ranked = ["192.168.1.20", "100.70.0.9", "172.17.0.1", "100.64.0.9", "169.254.7.7"]
    assert Peer(home, "addresses").next() == ranked
