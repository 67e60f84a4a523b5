"""Most editors empty a file and then write it, and a busy disk may stall them half way."""

import asyncio
import os

import pytest

from benchmarks.ledger import errand_yard
from tests.live.waiting import until

TROLLS = "archetypes:\n  troll: {}\n"


@pytest.fixture
def included(yard):
    errand_yard(yard, include="more.yaml")
    (yard / "more.yaml").write_text(TROLLS)
    return yard / "more.yaml"


async def texts_taken_up(shard, last):
    """Of the included file, in each version after the first, once `last` is among them."""

    def texts():
        count = len(shard.ask("GET", "/content")["versions"])
        return [
            shard.ask("GET", f"/content/{n + 1}")["files"]["more.yaml"] for n in range(1, count)
        ]

    await until(lambda: last in texts())
    return texts()


@pytest.mark.parametrize("begin", [lambda it: it.write_text(""), lambda it: it.unlink()])
async def test_a_file_is_not_read_while_it_is_emptied_or_gone(serve, included, begin):
    shard = serve(watch=True)
    included.write_text(first := TROLLS + "  ogre: {}\n")
    await texts_taken_up(shard, first)
    begin(included)
    await asyncio.sleep(0.6)
    included.write_text(second := TROLLS + "  imp: {}\n")
    assert await texts_taken_up(shard, second) == [first, second]
    assert not shard.logged("edit refused")


async def test_an_emptied_file_is_not_read_just_after_a_refused_edit(serve, yard, included):
    shard, sound = serve(watch=True), (world := yard / "world.yaml").read_text()
    world.write_text(sound + "\n][")
    await until(lambda: shard.logged("edit refused"))
    included.write_text("")
    world.write_text(sound)
    await asyncio.sleep(1)
    included.write_text(whole := TROLLS + "  ogre: {}\n")
    assert await texts_taken_up(shard, whole) == [whole]


async def test_a_newly_included_file_is_not_read_while_it_is_empty(serve, yard):
    shard, sound = serve(watch=True), (world := yard / "world.yaml").read_text()
    world.write_text(sound + "\n][")
    await until(lambda: shard.logged("edit refused"))
    (included := yard / "more.yaml").write_text("")
    errand_yard(yard, include="more.yaml")
    await asyncio.sleep(1)
    included.write_text(TROLLS)
    assert await texts_taken_up(shard, TROLLS) == [TROLLS]


async def test_a_copy_that_keeps_a_files_size_and_time_is_taken_up(serve, included):
    shard = serve(watch=True)
    for name in ("ogre", "ghul"):
        included.write_text(text := f"{TROLLS}  {name}: {{}}\n")
        os.utime(included, (1, 1))
        assert (await texts_taken_up(shard, text))[-1] == text


async def test_a_file_that_stays_empty_is_taken_up(serve, included):
    shard = serve(watch=True)
    included.write_text("")
    assert await texts_taken_up(shard, "") == [""]


async def test_a_save_that_ends_after_it_was_read_goes_live_only_whole(serve, included):
    shard, whole = serve(watch=True, faults="late_saves"), TROLLS + "  ogre: {}\n  imp: {}\n"
    included.write_text(TROLLS + "  ogre: {}\n# to come:  imp: {}\n")
    assert await texts_taken_up(shard, whole) == [whole]
