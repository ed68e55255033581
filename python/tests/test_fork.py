"""A forked child inherits pools of threads, but not their threads."""

import multiprocessing

import pytest
import sprague

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def in_a_child(work):
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()))
    child.start()
    sender.close()
    try:
        assert receiver.poll(120), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def test_a_child_goes_on_with_the_table_of_its_parent():
    solver = sprague.Solver()
    solver.table("grundy(n)", upto=20_000)
    expected = sprague.table("grundy(n)", upto=50_000).values[-100:].tolist()
    assert in_a_child(lambda: solver.table("grundy(n)", upto=50_000).values[-100:].tolist()) == expected


def test_a_child_solves_a_large_game_with_cycles_as_its_parent_did():
    rules = "game g(n):\n    g((n + k) % 2000) for 1 <= k <= 600 if n > 0"

    def winner():
        return sprague.solve("g(1500)", rules=rules, moves=0).winner

    assert winner() == "first"
    assert in_a_child(winner) == "first"
