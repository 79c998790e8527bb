"""The slow watch over a room's members: who has dropped, and who is too far from the host."""

from protocol.rooms import ASSIST_PING_MS, POOR_PING_MS, SEAT_HELD_S
from relay.roster import Member, Roster
from relay.succession import Succession

AWAY_S = 1.5  # of silence, at the least, before a player turns to a statue
ASSIST_OFF_MS = 100  # lower than where it comes on, so that it does not flicker
POOR_FOR_S = 10.0
WORTH_MOVING_S = 0.05  # of round trip saved
PING_GRAIN = 0.2  # a smaller change of ping is not worth telling the room
PING_GRAIN_MS = 5


def check_presence(roster: Roster, now: float) -> list[Member]:
    """Marks who has fallen silent or come back, and returns them."""
    changed = []
    for member in roster:
        if client := member.client:
            member.heard = client.heard
        if now - member.heard > AWAY_S / 2:
            member.steady_since = now
        patience_s = max(AWAY_S, 2 * client.patience_s) if client else AWAY_S
        silent = now - member.heard > patience_s
        if silent and member.away_since is None:
            member.away_since = now
            changed.append(member)
        elif client and not silent and member.away_since is not None:
            member.away_since = None
            changed.append(member)
    return changed


def expired(roster: Roster, now: float) -> list[Member]:
    return [m for m in roster if m.away_since is not None and now - m.away_since > SEAT_HELD_S]


def measure_pings(roster: Roster, succession: Succession, now: float) -> None:
    """Call once a second."""
    host_rtt_s, seated = succession.hostd.rtt_s if succession.hostd else 0.0, roster.seated
    for member in roster:
        if not (member.present and member.client):
            member.poor_since = None
            continue
        if member.client.rtt_s:
            member.rtts.append(member.client.rtt_s)
        remote = member in seated and member is not succession.host
        rtt_s = member.client.rtt_s + host_rtt_s if remote else 0.0
        # 0 says that it is not known, which is always news. A wired LAN's must not round to that.
        ping_ms = max(1, round(rtt_s * 1000)) if rtt_s else 0
        assisted = ping_ms > (ASSIST_OFF_MS if member.assisted else ASSIST_PING_MS)
        moved = abs(ping_ms - member.ping_ms) > max(PING_GRAIN_MS, PING_GRAIN * member.ping_ms)
        if moved or assisted != member.assisted or not (ping_ms and member.ping_ms):
            member.ping_ms, member.assisted = ping_ms, assisted
        if ping_ms <= POOR_PING_MS:
            member.poor_since = None
        elif member.poor_since is None:
            member.poor_since = now


def better_host(roster: Roster, succession: Succession, now: float) -> Member | None:
    host, standby = succession.host, succession.standby
    poor = (m.poor_since for m in roster if m.present and m.poor_since is not None)
    if host and standby and any(now - since >= POOR_FOR_S for since in poor):
        return standby if standby.rtt_s + WORTH_MOVING_S <= host.rtt_s else None
    return None
