"""The private LAN's faults do what they say, and it leaves nothing behind."""

import subprocess
from itertools import count, permutations

import psutil
import pytest

from tests.lan.namespaces import needs_namespaces, private_lan
from tests.lan.peer import Plain, eventually

pytestmark = needs_namespaces
PORT = 5000
EVERY_WAY = {"ab", "ba", "ac", "ca", "bc", "cb"}
serials = count()


@pytest.fixture(scope="module")
def wired():
    with private_lan(3) as lan:
        yield (
            lan,
            {name: (host, Plain(host, PORT)) for name, host in zip("abc", lan.hosts, strict=True)},
        )


def arrivals(lan, ends, ways, copies):
    """Sends, mends the LAN, and counts what arrived ahead of a marker sent each way after that."""
    tag = b"%d " % next(serials)

    def send(way, word, copies=1):
        ends[way[0]][1].send([tag + way.encode() + word] * copies, (ends[way[1]][0].address, PORT))

    def heard(way, word):
        return sum(data == tag + way.encode() + word for data, _ in ends[way[1]][1].heard())

    for way in ways:
        send(way, b"probe", copies)
    lan.heal()
    for way in ways:
        eventually(lambda way=way: send(way, b"marker") or heard(way, b"marker"))
    return {way: heard(way, b"probe") for way in ways}


@pytest.mark.parametrize(
    ("fault", "cut"),
    [
        (lambda lan, a, b, c: None, set()),
        (lambda lan, a, b, c: a.block_udp("in"), {"ba", "ca"}),
        (lambda lan, a, b, c: a.block_udp("out"), {"ab", "ac"}),
        (lambda lan, a, b, c: b.block_all(), {"ab", "ba", "bc", "cb"}),
        (lambda lan, a, b, c: c.lose(100), {"ac", "ca", "bc", "cb"}),
        (lambda lan, a, b, c: lan.lose(0), set()),
        (lambda lan, a, b, c: lan.partition([a], [b]), {"ab", "ba"}),
        (lambda lan, a, b, c: (a.block_all(), b.block_udp("out"), a.heal()), {"ba", "bc"}),
    ],
)
def test_a_fault_cuts_only_the_ways_that_it_names(wired, fault, cut):
    lan, ends = wired
    fault(lan, *lan.hosts)
    arrived = arrivals(lan, ends, ["".join(way) for way in permutations("abc", 2)], 1)
    assert {way for way, copies in arrived.items() if copies} == EVERY_WAY - cut


def test_loss_takes_its_share(wired):
    lan, ends = wired
    lan.lose(25)
    # Seven standard deviations each way, of no more than a socket's buffer holds.
    assert 107 < arrivals(lan, ends, ["ab"], 200)["ab"] < 193


def test_an_unplugged_host_loses_its_carrier_until_it_is_plugged_in(wired):
    lan, ends = wired
    lan.hosts[0].unplug()
    eventually(lambda: "NO-CARRIER" in lan.hosts[0].ip("link"))
    lan.hosts[0].plug()
    assert arrivals(lan, ends, ["ab", "ba"], 1) == {"ab": 1, "ba": 1}


def test_a_lan_has_no_way_out_and_ends_its_processes_even_after_a_failure():
    def fail_with_a_grandchild_running():
        with private_lan(1) as lan:
            [host] = lan.hosts
            assert [line.split()[0] for line in host.ip("route").splitlines()] == ["10.77.0.0/24"]
            child = host.popen(["sh", "-c", "sleep 600 & echo; wait"], stdout=subprocess.PIPE)
            child.stdout.readline()
            started.extend(map(psutil.Process, host.pids()))
            raise ZeroDivisionError

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    started, own_interfaces = [], set(psutil.net_if_addrs())
    with pytest.raises(ZeroDivisionError):
        fail_with_a_grandchild_running()
    assert len(started) == 2
    eventually(lambda: all(map(has_ended, started)))
    assert set(psutil.net_if_addrs()) == own_interfaces
