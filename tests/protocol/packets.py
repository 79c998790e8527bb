"""Seeded packets, made of values that the wire holds exactly."""

from protocol import wire
from protocol.fields import Field, Table, bare


def random_packet(kind, chance, full=False):
    packet_type, structure = wire.PACKETS[kind]
    head = {}

    def value(named):
        member = bare(named)
        if isinstance(member, Field):
            low, high = member.low, member.high
            return member.value(chance.choice([low, high, chance.randint(low, high)]), head)
        if isinstance(member, Table):
            count = member.most if full else chance.randint(0, min(member.most, 6))
            return tuple(member.row_type(*map(value, member.row.subcons)) for _ in range(count))
        return chance.randbytes(chance.randrange(40))

    for named in structure.subcons:
        if named.name:
            head[named.name] = value(named)
    return packet_type(**head)


def as_dict(packet):
    """What construct builds from, and parses to."""
    return {
        name: [row._asdict() for row in value] if isinstance(value, tuple) else value
        for name, value in packet._asdict().items()
    }
