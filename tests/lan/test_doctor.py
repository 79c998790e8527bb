"""`bumsrush doctor --lan` finds a host, or names the firewall that is in the way."""

import subprocess

from protocol.invites import DEFAULT_PORT
from tests.e2e.driver import BUMSRUSH
from tests.lan.namespaces import needs_namespaces, private_lan
from tests.lan.test_finding import opened

pytestmark = needs_namespaces


def findings(machine):
    command = machine.command(["env", "-u", "DISPLAY", BUMSRUSH, "doctor", "--lan"])
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return {line.split()[1]: line for line in lines}


def firewall(machine, rule):
    chain = f"chain input {{ type filter hook input priority 0; {rule}; }}"
    machine.run(["nft", "-f", "-"], f"table ip firewall {{ {chain}; }}\n")


def test_a_host_is_found_and_then_each_firewall_is_named():
    with private_lan(2) as lan:
        host, guest = lan.hosts
        opened(host)
        found = findings(guest)["LAN"]
        assert found.startswith("ok")
        assert f"{host.address}:{DEFAULT_PORT}" in found
        firewall(host, f"iifname != lo tcp dport {DEFAULT_PORT} reject with tcp reset")
        firewall(guest, "iifname lo meta l4proto udp drop")
        found = findings(guest)
        assert found["LAN"].startswith("FAIL")
        assert host.address in found["LAN"]
        assert found["UDP"].startswith("FAIL")
        assert found["TCP"].startswith("ok")
