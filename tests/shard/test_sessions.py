"""Who gets which player."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from tests.hosting import hosted
from tests.servers import SECRET, warhost
from tests.shard.sockets import Socket, run
from warhost.shard.reception import JOINS_A_TICK, SPARE_SOCKETS
from warhost.world.bodies import Intent
from warhost_protocol.messages import Close
from warhost_protocol.tokens import key_from, secret_key

FIELD = "map: {width: 60, height: 60}"
AMBUSH = """
    map: {width: 60, height: 60}
    landmarks: {Start: {at: [30, 30]}}
    players: {start: Start}
    archetypes: {adventurer: {health: 2000}}
    spawns: [{faction: red, at: Start, units: {soldier: 2}}]
    brains: {soldier: {values: {retreat_chance: 0}}}
"""


@pytest.fixture
def shard(host):
    return host(FIELD, keys=[secret_key(SECRET)])


def token(key=SECRET, algorithm="HS256", **changes):
    """As a studio's own login service would make it, from the manual."""
    claims = {"sub": "u1", "character": "Ada", "aud": "warhost", "exp": time.time() + 60} | changes
    return jwt.encode({name: it for name, it in claims.items() if it is not None}, key, algorithm)


def remote(shard, **join):
    socket = Socket(shard, may_be_guest=False, **join)
    run(shard, 0.1)  # the store is asked for its character in between
    return socket


def test_a_token_settles_the_name_and_the_class(shard):
    ada = remote(shard, token=token(**{"class": "tank"}), name="Queen", **{"class": "healer"})
    assert (ada.me["name"], ada.me["archetype"]) == ("Ada", "knight")
    assert remote(shard, token=token(sub="u2"), **{"class": "healer"}).me["archetype"] == "cleric"


def test_a_second_login_replaces_the_first_which_cannot_take_it_back(shard):
    first, second = remote(shard, token=token()), remote(shard, token=token())
    assert (second.id, first.closed, first.errors) == (first.id, Close.REPLACED, ["replaced"])
    assert remote(shard, resume=first.welcome["resume"]).closed == Close.REPLACED
    run(shard, 35)
    assert (second.closed, list(second.view)) == (None, [first.id])


def test_two_logins_in_one_tick_make_one_player(shard):
    first, second = Socket(shard, token=token()), Socket(shard, token=token())
    run(shard, 0.2)
    assert (first.closed, list(second.view)) == (Close.REPLACED, [first.id])


def test_nobody_takes_a_character_by_its_name(shard):
    ada = remote(shard, token=token())
    others = [
        Socket(shard, name="Ada"),
        Socket(shard, name="Ada"),
        remote(shard, token=token(sub="u2")),
    ]
    assert len({it.id for it in (ada, *others)}) == 4
    assert [it.closed for it in (ada, *others)] == [None] * 4


def test_from_afar_a_guest_neither_joins_nor_resumes_but_a_tokens_bearer_resumes(shard):
    guest, bearer = Socket(shard, name="Bo"), remote(shard, token=token())
    for join in ({"name": "Bo"}, {"resume": guest.welcome["resume"]}):
        refused = remote(shard, **join)
        assert (refused.errors, refused.closed) == (["token_required"], Close.NOT_ALLOWED)
    assert (guest.closed, remote(shard, resume=bearer.welcome["resume"]).id) == (None, bearer.id)


@pytest.mark.parametrize(
    ("made", "code"),
    [
        ({"exp": 1000}, "token_expired"),
        ({"exp": None}, "bad_token"),
        ({"exp": float("inf")}, "bad_token"),
        ({"exp": [1]}, "bad_token"),
        ({"nbf": 2**40}, "bad_token"),
        ({"aud": "another game"}, "bad_token"),
        ({"aud": None}, "bad_token"),
        ({"sub": None}, "bad_token"),
        ({"character": None}, "bad_token"),
        ({"character": "a\nb"}, "bad_token"),
        ({"key": SECRET.upper()}, "bad_token"),
        ({"key": None, "algorithm": "none"}, "bad_token"),
        ("é.not.a-token", "bad_token"),
        ("", "bad_token"),
    ],
    ids=repr,
)
def test_a_token_that_cannot_be_trusted_is_refused_even_where_guests_are_welcome(shard, made, code):
    text = made if isinstance(made, str) else token(**made)
    socket = Socket(shard, token=text, name="Ada")
    shard.tick()
    assert (socket.errors, socket.closed) == ([code], Close.NOT_ALLOWED)
    assert not (text and text in socket.received[0]["message"])
    assert not shard.simulation.players.names


@pytest.mark.parametrize(
    "make",
    [
        ed25519.Ed25519PrivateKey.generate,
        lambda: ec.generate_private_key(ec.SECP256R1()),
        lambda: rsa.generate_private_key(65537, 2048),
    ],
    ids=["ed25519", "p256", "rsa"],
)
def test_the_token_command_signs_with_a_private_key_whose_public_half_admits(host, tmp_path, make):
    key, pem, private, public = (
        make(),
        serialization.Encoding.PEM,
        tmp_path / "a.key",
        tmp_path / "a.pub",
    )
    private.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    public.write_bytes(
        key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    )
    shard = host(FIELD, keys=[secret_key(SECRET), key_from(public, private=False)])
    tokens = warhost(
        "token", "Ada", "--key", private, "--count", 2, "--class", "tank"
    ).stdout.split()
    assert [remote(shard, token=it).me["name"] for it in tokens] == ["Ada 1", "Ada 2"]
    assert remote(
        shard, token=token(make(), jwt.get_unverified_header(tokens[0])["alg"])
    ).errors == ["bad_token"]
    assert "is not a public key" in warhost("serve", "--token-key", private).stderr


def test_the_token_command_says_what_it_lacks():
    assert "WARHOST_TOKEN_SECRET" in warhost("token", "Ada").stderr
    assert "32 characters" in warhost("token", "Ada", WARHOST_TOKEN_SECRET="short").stderr
    assert (
        "--lasts" in warhost("token", "Ada", "--lasts", "soon", WARHOST_TOKEN_SECRET=SECRET).stderr
    )


def test_a_client_of_another_protocol_is_told_which_this_is(shard):
    assert remote(shard, token=token(), protocol=2).errors == ["bad_protocol"]


def test_a_socket_that_drops_mid_fight_lingers_vulnerable_and_then_leaves_every_threat_table(play):
    game = play(AMBUSH)
    shard = hosted(game.simulation)
    ada, soldiers = Socket(shard, name="Ada"), game.all_of("soldier")
    shard.tick()
    body = game.bodies_by_id(ada.id)
    for soldier in soldiers:
        ada.send(type="use", target=int(soldier.id))
        run(shard, 1.5)
    ada.session.lose()
    health = float(body.health)
    run(shard, 20)
    assert body.health < health - 100
    again = Socket(shard, resume=ada.welcome["resume"])
    shard.tick()
    assert again.id == ada.id
    assert all(game.threat(it, body) > 0 for it in soldiers)
    again.session.lose()
    run(shard, 31)
    assert [(game.threat(it, body), game.target_of(it)) for it in soldiers] == [(0, 0)] * 2


@pytest.mark.parametrize(("world", "stays_s"), [(FIELD, 0), (AMBUSH, 30)], ids=["peace", "war"])
def test_leaving_is_at_once_in_peace_and_no_escape_from_a_fight(host, world, stays_s):
    shard = host(world)
    ada = Socket(shard, name="Ada")
    run(shard, 8)
    ada.send(type="leave")
    ada.session.lose()
    ticks = 0
    while shard.simulation.players.names:
        shard.tick()
        ticks += 1
    assert ticks == 1 + 20 * stays_s


def test_a_socket_cannot_keep_others_queuing_with_joins_that_fail(shard):
    pests = [Socket(shard) for _ in range(JOINS_A_TICK)]
    for pest in pests * 100:
        pest.send(type="join", resume="made-up")
    ada = Socket(shard, name="Ada")
    run(shard, 0.25)
    assert (ada.me["name"], {it.closed for it in pests}) == ("Ada", {Close.NOT_ALLOWED})


@pytest.mark.parametrize("is_taken_over", [False, True])
def test_a_player_whose_link_dies_without_closing_does_not_walk_on(shard, is_taken_over):
    ada = Socket(shard, name="Ada")
    ada.session.receive_pong()
    ada.send(type="move", dx=0.1, dy=0)
    run(shard, 0.5)
    assert ada.me["intent"] == "walking"
    if is_taken_over:
        Socket(shard, resume=ada.welcome["resume"])
    run(shard, 0.1 if is_taken_over else 3)
    assert shard.world.bodies[ada.id % 2**20].intent == Intent.IDLE


def test_a_storm_of_joins_is_let_in_a_few_each_tick_in_order(shard):
    sockets = [Socket(shard, name="Ada", format="binary") for _ in range(3 * JOINS_A_TICK)]
    run(shard, 0.2)
    assert [it.welcome["tick"] for it in sockets] == sorted([1, 2, 3] * JOINS_A_TICK)


def test_players_and_sockets_past_their_limits_are_told_to_try_later(host):
    shard = host(FIELD + "\nplayers: {limit: 1}")
    first, second = Socket(shard, name="Ada"), Socket(shard, name="Bo")
    run(shard, 0.1)
    assert (first.closed, second.closed, second.errors) == (None, Close.TRY_LATER, ["full"])
    idle = [Socket(shard) for _ in range(SPARE_SOCKETS + 1)]
    assert [it.closed for it in idle[-2:]] == [None, Close.TRY_LATER]


def test_a_socket_can_see_the_world_without_entering_if_it_would_be_let_in(host):
    shard, looking = host(AMBUSH), {"name": "Ada", "enter": False, "scenery": True}
    visitor, stranger = Socket(shard, **looking), Socket(shard, may_be_guest=False, **looking)
    visitor.send(type="join", **looking)
    run(shard, 0.5)
    assert [it["type"] for it in visitor.received] == ["catalogue", "grid", "scenery"]
    assert [it["name"] for it in visitor.received[-1]["landmarks"]] == ["Start"]
    assert [it["code"] for it in stranger.received] == ["token_required"]
    assert not shard.simulation.players.names

    visitor.send(type="join", name="Ada")
    run(shard, 0.5)
    assert visitor.id in visitor.view
