"""Figures for Prometheus. They are read off the relay when asked for, so a packet costs no more.

No label holds anything that a peer chose.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from http import HTTPStatus

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from protocol import wire
from protocol.version import GAME_VERSION
from protocol.vocabulary import Lane
from relay.web.http import Response
from relay.web.premises import Premises

KIND = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Collector):
    def __init__(
        self, premises: Premises, viewers: Counter[str], answers: Counter[HTTPStatus]
    ) -> None:
        self._premises, self._viewers, self._answers = premises, viewers, answers
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def response(self) -> Response:
        return Response(generate_latest(self._registry), KIND)

    def collect(self) -> Iterator[Metric]:
        build = {"version": GAME_VERSION, "protocol": str(wire.VERSION)}
        yield InfoMetricFamily("bumsrush_build", "The relay's version.", build)
        yield from self._rooms()
        yield from self._traffic()
        records = self._premises.records
        states = {it: records.state == it for it in ("unopened", "up", "down")}
        yield _gauge("database", "1 for the state that it was last found in.", states, "state")
        yield _counter("clears", "Clears that rooms have reported.", records.clears)
        yield _counter("matches", "Showdown matches that have ended.", records.matches)

    def _rooms(self) -> Iterator[Metric]:
        rooms = self._premises.directory.rooms.values()
        private = sum(room.private for room in rooms)
        kinds = {"public": len(rooms) - private, "private": private}
        yield _gauge("rooms", "Open rooms.", kinds, "visibility")
        playing = sum(room.programme.run is not None for room in rooms)
        yield _gauge("rooms_in_play", "Rooms with a level running.", playing)
        yield _gauge("seats", "Seats taken.", sum(len(room.roster.seats) for room in rooms))
        present = [member.present for room in rooms for member in room.roster]
        states = {"present": sum(present), "away": len(present) - sum(present)}
        yield _gauge("members", "Games in rooms, watchers included.", states, "state")

    def _traffic(self) -> Iterator[Metric]:
        premises, board = self._premises, self._premises.switchboard
        lanes = Counter(peer.lane for peer in board.peers.values())
        by_lane = {lane.name.lower(): lanes[lane] for lane in (Lane.UDP, Lane.WS)}
        causes = {str(cause): count for cause, count in board.cut_offs.items()}
        statuses = {str(status.value): count for status, count in self._answers.items()}
        yield _gauge("connections", "Open TCP connections.", premises.connections.total())
        yield _gauge("peers", "Connections of games, by their packets' lane.", by_lane, "lane")
        yield _gauge("phones", "Phones that are controllers.", len(board.directory.exchange.calls))
        yield _gauge("board_viewers", "Open party boards.", self._viewers.total())
        yield _counter("datagrams_sent", "UDP datagrams sent to games.", board.datagrams_sent)
        yield _counter("stalls", "Times that the relay's clock ran late.", board.stalls)
        yield _counter("cut_offs", "Peers cut off.", causes, "cause")
        yield _counter("http_responses", "Answers for pages and figures.", statuses, "status")


def _gauge(name: str, about: str, value: int | Mapping[str, int], label: str = "") -> Metric:
    return _filled(GaugeMetricFamily, name, about, value, label)


def _counter(name: str, about: str, value: int | Mapping[str, int], label: str = "") -> Metric:
    return _filled(CounterMetricFamily, name, about, value, label)


def _filled(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    about: str,
    value: int | Mapping[str, int],
    label: str,
) -> Metric:
    if isinstance(value, int):
        return kind(f"bumsrush_{name}", about, value)
    family = kind(f"bumsrush_{name}", about, labels=[label])
    for key, count in value.items():
        family.add_metric([key], count)
    return family
