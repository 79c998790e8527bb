"""Rooms are found on a LAN with nothing typed."""

import subprocess
import sys

from protocol.invites import DEFAULT_PORT, parse_invite
from tests.lan.namespaces import needs_namespaces, private_lan
from tests.lan.peer import eventually
from tests.lan.player import Player

pytestmark = needs_namespaces


def opened(host):
    player = Player(host, "host")
    return eventually(lambda: player["invite"])


def test_a_second_host_reuses_the_relay_and_each_room_is_listed_once_on_two_networks():
    with private_lan(3) as lan:
        lan.add_network(lan.hosts[0], lan.hosts[2])
        invites = [parse_invite(opened(host)) for host in lan.hosts[:2]]
        assert {invite.address.host for invite in invites} <= set(lan.hosts[0].addresses)
        browser = Player(lan.hosts[2], "browse")
        found = eventually(lambda: len(found := browser["found"]) > 1 and found)
        assert sorted(parse_invite(each).code for each in found) == sorted(
            invite.code for invite in invites
        )


def test_a_host_that_finds_a_standing_relay_keeps_none_of_its_own():
    with private_lan(2) as lan:
        relay = lan.hosts[0].popen([sys.executable, "-m", "relay"], stdout=subprocess.PIPE)
        assert relay.stdout.readline()
        player = Player(lan.hosts[1], "host")
        invite = parse_invite(eventually(lambda: player["invite"]))
        assert (invite.address.host, player["relays"]) == (lan.hosts[0].addresses[0], 0)


def test_a_room_is_listed_at_the_address_that_works_or_else_the_firewall_is_named():
    with private_lan(2) as lan:
        host, guest = lan.hosts
        lan.add_network(host, guest)
        code = parse_invite(opened(host)).code

        def shut(address):
            rule = f"ip daddr {address} tcp dport {DEFAULT_PORT} reject with tcp reset"
            chain = f"chain input {{ type filter hook input priority 0; iifname != lo {rule}; }}"
            host.run(["nft", "-f", "-"], f"table ip firewall {{ {chain}; }}\n")

        shut(host.addresses[0])
        browser = Player(guest, "browse")
        working = f"bumsrush://{host.addresses[1]}:{DEFAULT_PORT}/{code}"
        assert eventually(lambda: browser["found"]) == [working]
        assert browser["setbacks"] == []
        shut(host.addresses[1])
        [text] = eventually(lambda: browser["setbacks"])
        assert any(f"{address}:{DEFAULT_PORT}" in text for address in host.addresses)


def test_two_who_ask_for_quick_play_at_once_end_up_in_one_room():
    with private_lan(2) as lan:
        both = [Player(host, "quick play") for host in lan.hosts]
        eventually(lambda: [player["seats"] for player in both] == [2, 2])
        assert both[0]["invite"] == both[1]["invite"]
