import os
import sys

import pytest

from warhost.shard.offshoot import NICENESS, Offshoot


@pytest.mark.skipif(sys.platform != "linux", reason="it is Linux that shares a core by session")
@pytest.mark.parametrize("is_urgent", [False, True])
async def test_a_child_gives_way_to_the_tick_and_is_spared_ctrl_c(is_urgent):
    child = Offshoot(os.getpid, "names itself", is_urgent)
    try:
        pid = await child.call(int)
        assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + NICENESS, 19)
        assert (os.getsid(pid), os.getpgid(pid)) == (os.getsid(0), pid)
    finally:
        child.close()
