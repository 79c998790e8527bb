"""A private LAN of network namespaces, with faults, that never touches the machine's own network.

    pytestmark = needs_namespaces

    def test_a_guest_without_udp():
        with private_lan(2) as lan:
            host, guest = lan.hosts
            host.popen([BUMSRUSH, "bot", "--lan", "--bind", host.address, ...])
            guest.block_udp()

The namespaces have no names, so any number of LANs can run at once. Each lasts only while a process
uses it, so there is nothing to delete after a killed test run. Faults happen in the switch: as on
a real wire, the sender is told nothing.
"""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

needs_namespaces = pytest.mark.needs("iproute2", "nftables")

PATIENCE_S = 30
# Says that it is in a new namespace, then stays there until its stdin closes.
FOUNDER = ["unshare", "--net", "sh", "-c", "echo inside; exec cat"]


class Namespace:
    def __init__(self):
        pipe = subprocess.PIPE
        with subprocess.Popen(FOUNDER, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as founder:
            if not founder.stdout.readline():
                pytest.skip(f"needs root, to make namespaces ({founder.stderr.read().strip()})")
            # While this is open the namespace lasts, and no other can be given its identity.
            self._handle = Path(f"/proc/{founder.pid}/ns/net").open("rb")  # noqa: SIM115
        assert not self.path.samefile("/proc/self/ns/net")
        self._started = []

    @property
    def path(self):
        return Path(f"/proc/{os.getpid()}/fd/{self._handle.fileno()}")

    def command(self, argv):
        """`argv`, made to run in here. The process that it starts has the program's own pid."""
        return ["nsenter", f"--net={self.path}", "--", *map(str, argv)]

    def popen(self, argv, **options):
        """The process, and whatever it spawns, is killed when the LAN closes."""
        self._started.append(subprocess.Popen(self.command(argv), **options))
        return self._started[-1]

    def run(self, argv, stdin=""):
        """The stdout of a command that must succeed."""
        options = {"capture_output": True, "text": True, "timeout": PATIENCE_S}
        done = subprocess.run(self.command(argv), input=stdin, **options)
        assert done.returncode == 0, f"{argv}: {done.stderr}"
        return done.stdout

    def ip(self, *lines):
        return self.run(["ip", "-batch", "-"], "\n".join(lines) + "\n")

    def pids(self):
        """The processes in here, which all descend from those that the test started."""
        inside = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if self.path.samefile(entry / "ns/net"):
                    inside.append(int(entry.name))
        return inside

    def close(self):
        while pids := self.pids():
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.005)
        for process in self._started:
            with suppress(BrokenPipeError), process:
                process.kill()
        self._handle.close()


class Host(Namespace):
    """A machine with no default route. `address` is its address on its first network."""

    def __init__(self, lan, number):
        super().__init__()
        self._lan, self.number = lan, number
        self.addresses, self.ports = [], []
        self.faults = []

    @property
    def address(self):
        return self.addresses[0]

    def lose(self, percent):
        """Loses that share of the packets from this host, and of those to it."""
        self._drop("both", _by_chance(percent))

    def block_udp(self, direction="both"):
        """`direction` is "in", "out" or "both"."""
        self._drop(direction, "meta l4proto udp")

    def block_all(self, direction="both"):
        """A blackout that the host cannot see: its link stays up."""
        self._drop(direction, "")

    def heal(self):
        """Ends this host's losses and blocks. It does not plug it in or end a partition."""
        self.faults.clear()
        self._lan.apply_faults()

    def unplug(self):
        """Pulls every cable. The host loses its carrier, and keeps its addresses."""
        self._lan.switch.ip(*(f"link set dev {port} down" for port in self.ports))

    def plug(self):
        self._lan.switch.ip(*(f"link set dev {port} up" for port in self.ports))
        self.wait_for_link()

    def wait_for_link(self):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            ports = [self._lan.switch.run(["bridge", "link", "show", "dev", p]) for p in self.ports]
            if all("forwarding" in port for port in ports) and "NO-CARRIER" not in self.ip("link"):
                return
            assert time.monotonic() < deadline, f"the link never came up: {ports}"
            time.sleep(0.01)

    def _drop(self, direction, condition):
        # What enters the switch by the host's port is what the host sent.
        sides = {"out": ["iifname"], "in": ["oifname"], "both": ["iifname", "oifname"]}[direction]
        self.faults += [f"{side} {_ports_of(self)} {condition} drop" for side in sides]
        self._lan.apply_faults()


class Network:
    """One bridge, and the subnet 10.77.N.0/24 on it."""

    def __init__(self, switch, number):
        self._switch, self._number, self._bridge = switch, number, f"net{number}"
        self.broadcast = f"10.77.{number}.255"
        switch.ip(f"link add name {self._bridge} type bridge", *_bring_up(self._bridge))

    def attach(self, host, interface=None):
        """Cables the host to this network by a new interface, and returns its address there."""
        port, address = f"h{host.number}n{self._number}", f"10.77.{self._number}.{host.number}"
        interface = interface or f"eth{len(host.ports)}"
        self._switch.ip(
            f"link add name {port} type veth peer name {interface} netns {host.path}",
            f"link set dev {port} master {self._bridge}",
            *_bring_up(port),
        )
        host.ip(f"address add {address}/24 broadcast + dev {interface}", *_bring_up(interface))
        host.ports.append(port)
        host.addresses.append(address)
        host.wait_for_link()
        return address


class Lan:
    def __init__(self, closing):
        self._closing = closing
        self.switch = Namespace()
        closing.callback(self.switch.close)
        self.hosts, self.networks, self._faults = [], [], []
        self.add_network()

    def add_network(self, *hosts):
        """A further network, with no route to the others. These hosts are cabled to it too."""
        network = Network(self.switch, len(self.networks))
        self.networks.append(network)
        for host in hosts:
            network.attach(host)
        return network

    def add_host(self, network=None):
        host = Host(self, len(self.hosts) + 1)
        self._closing.callback(host.close)
        self.hosts.append(host)
        host.ip("link set dev lo up")
        (network or self.networks[0]).attach(host)
        return host

    def lose(self, percent):
        """Loses that share of all packets, each on one throw. `Host.lose` at both ends is two."""
        self._faults.append(f"{_by_chance(percent)} drop")
        self.apply_faults()

    def partition(self, group_a, group_b):
        """Nothing passes between the two groups of hosts."""
        for a in group_a:
            for b in group_b:
                self._faults.append(f"iifname {_ports_of(a)} oifname {_ports_of(b)} drop")
                self._faults.append(f"iifname {_ports_of(b)} oifname {_ports_of(a)} drop")
        self.apply_faults()

    def heal(self):
        """Ends every loss, block and partition. An unplugged host stays so."""
        for faults in (self._faults, *(host.faults for host in self.hosts)):
            faults.clear()
        self.apply_faults()

    def apply_faults(self):
        # ARP always passes: losing it would stall a host for a second after the fault is over.
        rules = ["type filter hook forward priority 0", "meta protocol arp accept", *self._faults]
        rules += [rule for host in self.hosts for rule in host.faults]
        table = "table bridge faults {\nchain wire {\n" + ";\n".join(rules) + ";\n}\n}\n"
        self.switch.run(["nft", "-f", "-"], "flush ruleset\n" + table)


def _bring_up(interface):
    """With no IPv6 address, so that the wire is silent until a test speaks."""
    return f"link set dev {interface} addrgenmode none", f"link set dev {interface} up"


def _ports_of(host):
    return f'"h{host.number}n*"'


def _by_chance(percent):
    return f"numgen random mod 10000 offset 1 <= {round(percent * 100)}"


@contextmanager
def private_lan(hosts):
    """Yields a Lan of that many hosts. Skips the test if namespaces are not allowed."""
    with ExitStack() as closing:
        lan = Lan(closing)
        for _ in range(hosts):
            lan.add_host()
        yield lan
