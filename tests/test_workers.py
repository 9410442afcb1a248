import asyncio
import os
import signal
import subprocess
import time
from datetime import date

import psutil
import pytest

from bot.errors import UserError
from bot.fair_queue import asking_member
from bot.games import MINI
from bot.memory_budget import MemoryBudget
from bot.rules.durations import parse_time
from bot.workers import BusyError, CrashError, FunctionWorker, Worker, Workers
from models.api import ModelError
from models.api.clues import WriteForFile
from models.api.difficulty import JudgeClue
from models.api.skill import Simulate


@pytest.fixture
async def chores(workspace):
    worker = FunctionWorker("helper", workspace, warm=True, deadline=60, queue_limit=2)
    yield worker
    await worker.close()


async def test_a_warm_process_survives_errors_and_callers_that_give_up(chores):
    pid = await chores.call(os.getpid)
    with pytest.raises(UserError, match="not a time"):
        await chores.call(parse_time, "soon", MINI)
    with pytest.raises(ModelError, match="ValueError"):
        await chores.call(int, "soon")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(chores.call(time.sleep, 0.3), 0.05)
    assert await chores.call(os.getpid) == pid != os.getpid()


async def test_a_child_has_its_own_group_but_shares_the_session_so_that_niceness_counts(chores):
    assert await chores.call(os.getpgid, 0) == chores.pid
    assert await chores.call(os.getsid, 0) == os.getsid(0)


async def test_a_crash_fails_one_request_and_the_next_gets_a_new_process(chores):
    crashed, queued = await asyncio.gather(chores.call(os._exit, 3), chores.call(abs, -2), return_exceptions=True)
    assert isinstance(crashed, CrashError)
    assert queued == 2


async def test_an_overrun_ends_the_process_and_its_children(chores):
    process = psutil.Process(await chores.call(os.getpid))
    chores.deadline = 1
    hung = asyncio.create_task(chores.call(subprocess.call, ["sleep", "600"]))
    await asyncio.sleep(0.5)
    family = [process, *process.children()]
    with pytest.raises(ModelError, match="took over 1 seconds"):
        await hung
    _, alive = psutil.wait_procs(family, timeout=2)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


async def test_a_full_queue_refuses_at_once(chores):
    results = await asyncio.gather(*(chores.call(abs, -n) for n in range(3)), return_exceptions=True)
    assert results[:2] == [0, 1]
    assert isinstance(results[2], BusyError)


async def test_children_never_see_the_token(chores, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert await chores.call(os.getenv, "DISCORD_TOKEN") is None


async def test_a_process_that_is_not_warm_ends_with_its_request(workspace):
    worker = Worker("model", workspace)
    assert len((await worker.ask(Simulate(3, 10, date(2026, 11, 17), seed=1))).days) > 0
    assert worker.pid is None
    await worker.close()


async def test_an_idle_process_exits_and_the_next_request_starts_another(chores):
    chores.idle_seconds = 0.2
    process = psutil.Process(await chores.call(os.getpid))
    await chores.call(time.sleep, 0.4)
    assert chores.pid == process.pid
    family = [process, *process.children()]
    await asyncio.sleep(0.5)
    assert chores.pid is None
    assert [each for each in psutil.wait_procs(family, timeout=5)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
    assert await chores.call(os.getpid) != process.pid


async def test_members_take_turns(workspace):
    worker, served = FunctionWorker("helper", workspace, warm=True, queue_limit=9), []

    async def ask(member, label):
        asking_member.set(member)
        served.append(await worker.call(str, label))

    await asyncio.gather(*(ask(label[0], label) for label in ("a1", "a2", "a3", "b1", "b2", "c1")))
    await worker.close()
    assert served == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_a_quick_request_is_answered_while_a_long_one_is_stuck(workspace, tmp_path):
    os.mkfifo(never_written := tmp_path / "answers.txt")
    worker = Worker("model", workspace, warm=True, deadline=120, quick_lane=True)
    stuck = asyncio.create_task(worker.ask(WriteForFile(never_written)))
    with pytest.raises(ModelError, match="letters A to Z"):
        await worker.ask(JudgeClue("Wild", "?!"))
    assert not stuck.done()
    os.kill(worker.pid, signal.SIGKILL)
    with pytest.raises(CrashError):
        await stuck
    await worker.close()


async def test_models_use_one_thread_unless_the_operator_says_otherwise(chores, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "3")
    assert [await chores.call(os.getenv, f"{library}_NUM_THREADS") for library in ("OMP", "OPENBLAS")] == ["1", "3"]


@pytest.fixture
async def tenants(workspace):
    """Any two of them fit in the budget, and all three do not."""
    budget = MemoryBudget(250)
    workers = [FunctionWorker(name, workspace, warm=True, megabytes=100, budget=budget) for name in "abc"]
    yield workers
    await asyncio.gather(*(worker.close() for worker in workers))


async def test_the_process_that_has_been_idle_the_longest_makes_room(tenants):
    for worker in tenants:
        await worker.call(os.getpid)
    assert [worker.pid is not None for worker in tenants] == [False, True, True]
    await tenants[0].call(os.getpid)
    assert [worker.pid is not None for worker in tenants] == [True, False, True]


async def test_a_busy_process_is_waited_for_and_not_stopped(tenants, tmp_path):
    busy = []
    for worker in tenants[:2]:
        os.mkfifo(pipe := tmp_path / worker.name)
        busy.append(asyncio.create_task(worker.call(pipe.read_text)))
    waiting = asyncio.create_task(tenants[2].call(os.getpid))
    with await asyncio.to_thread((tmp_path / "a").open, "w") as first:
        await asyncio.sleep(0.2)
        assert tenants[2].pid is None
        first.write("one")
    assert await waiting == tenants[2].pid
    await asyncio.to_thread((tmp_path / "b").write_text, "two")
    assert await asyncio.gather(*busy) == ["one", "two"]


async def test_a_process_that_is_larger_than_the_budget_runs_alone(tenants):
    tenants[1].megabytes = 999
    for worker in tenants[:2]:
        await worker.call(os.getpid)
    assert [worker.pid is not None for worker in tenants] == [False, True, False]


@pytest.mark.parametrize(("megabytes", "lanes"), [(450, 1), (900, 1), (1100, 2), (8000, 4)])
def test_fits_leave_room_for_a_members_request(workspace, monkeypatch, megabytes, lanes):
    monkeypatch.setattr("bot.workers.usable_cores", lambda: 16)
    assert len(Workers(workspace, megabytes).fit_lanes) == lanes
