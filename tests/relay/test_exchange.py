"""Phones and their screens, through a real relay."""

import json

import pytest
import trio

from protocol import phones
from protocol.rooms import MAX_PHONE_TEXT, ExpectPhones, FromPhone, ToPhone, room_code
from relay import limits
from tests.relay.rig import new_key
from tests.relay.sockets import PATIENCE_S, Honest, dial, running, until


@pytest.fixture
def address(tmp_path):
    with running(tmp_path) as relay:
        yield relay.address


async def ring(nursery, address, code):
    phone = await dial(nursery, address, phones.PATH)
    await phone.say(code)
    return phone


async def told(phone):
    with trio.fail_after(PATIENCE_S):
        return json.loads(await phone.socket.get_message())


async def screen_at(nursery, address, secret):
    screen = Honest(nursery, address, ExpectPhones(secret), udp=False)
    await screen.be_heard()
    return screen


async def test_a_phone_waits_for_its_screen_and_no_other_hears_or_answers_it(nursery, address):
    secret = new_key()
    phone = await ring(nursery, address, room_code(secret).lower())
    assert await told(phone) == {"type": "presence", "here": False}
    other = await screen_at(nursery, address, new_key())
    own = await screen_at(nursery, address, secret)
    assert await told(phone) == {"type": "presence", "here": True}
    await phone.say("", "hello")
    call = (await own.hear(FromPhone)).call
    other.say(ToPhone(call, '"from a stranger"'))
    await other.be_heard()
    own.say(ToPhone(call, '"from its screen"'))
    assert await told(phone) == "from its screen"
    await phone.socket.aclose()
    await until(lambda: len(own.got(FromPhone)) == 2)
    assert [it.text for it in own.got(FromPhone)] == ["hello", ""]
    assert not other.got(FromPhone)


@pytest.mark.parametrize("frame", ["no code", b"\x00", "x" * (MAX_PHONE_TEXT + 1)], ids=len)
async def test_what_no_page_would_send_ends_the_call(nursery, address, frame):
    phone = await ring(nursery, address, frame)
    assert await told(phone) == {"type": "dismissed", "why": "malformed"}


async def test_a_screen_takes_only_so_many_phones(nursery, address):
    await screen_at(nursery, address, secret := new_key())
    answers = [
        await told(await ring(nursery, address, room_code(secret)))
        for _ in range(phones.MAX_PHONES + 1)
    ]
    assert [it.get("why") for it in answers] == [None] * phones.MAX_PHONES + ["crowded"]


async def test_codes_cannot_be_found_by_trying_them_all(nursery, address):
    async def guess():
        phone = await ring(nursery, address, room_code(new_key()))
        answer = await told(phone)
        await phone.socket.aclose()
        return answer.get("why")

    assert "guessing" in [await guess() for _ in range(int(limits.GUESSES.burst * 1.5))]
