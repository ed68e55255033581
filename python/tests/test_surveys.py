"""Surveys on this machine, and on a Dask cluster of real processes."""

import os
import signal
import threading
import time

import dask
import pytest
import sprague
from distributed import Client, LocalCluster, WorkerPlugin

RULE = "game g(n, k):\n    g(n - t, k) for 1 <= t <= k\n"


@pytest.fixture
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


def lines_in(path):
    return path.read_text().count("\n") if path.exists() else 0


def test_a_survey_gives_records_and_resumes(tmp_path):
    out = tmp_path / "out.jsonl"
    first = sprague.survey("g(n, k)", each={"k": [1, 4]}, upto=100, rules=RULE, out=out)
    assert [record["period"] for record in first.records] == [2, 5]
    second = sprague.survey("g(n, k)", each={"k": range(1, 6)}, upto=100, rules=RULE, out=out)
    assert (second.games, second.proved, second.resumed, lines_in(out)) == (5, 5, 2, 5)
    assert sprague.survey(subtraction=range(1, 5), where="len(amounts) == 2", upto=99).games == 6
    assert sprague.survey("bash(n, m)", each={"m": "2..2"}).records[0]["values"]["period"] == 3
    with pytest.raises(sprague.InputError, match="another question"):
        sprague.survey(octal="0.x", upto=9, out=out)
    with pytest.raises(sprague.InputError, match="one family"):
        sprague.survey("g(n, k)", octal="0.x")


def test_an_interrupted_survey_keeps_its_lines_and_lets_go_of_the_file(tmp_path):
    out, rules = tmp_path / "out.jsonl", "game g(k):\n    g(k + 1) if k >= 3"

    def interrupt():
        while lines_in(out) < 3:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        sprague.survey("g(k)", each={"k": range(4)}, rules=rules, out=out, timeout=0)
    assert lines_in(out) == 3
    assert sprague.survey("g(k)", each={"k": range(3)}, rules=rules, out=out).resumed == 3


def test_a_cluster_gives_the_same_lines_though_a_worker_is_killed(tmp_path, client):
    family, here, there = {"octal": "0.xyz", "upto": 5000}, tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    victim, lines_at_the_kill = min(client.run(os.getpid).values()), []

    def kill_midway():
        while lines_in(there) < 50:
            time.sleep(0.005)
        os.kill(victim, signal.SIGKILL)
        lines_at_the_kill.append(lines_in(there))

    killer = threading.Thread(target=kill_midway, daemon=True)
    killer.start()
    census = sprague.survey(**family, out=there, client=client)
    killer.join()
    assert lines_at_the_kill[0] < 512
    assert census == sprague.survey(**family, out=here) and census.games == 512
    assert there.read_bytes() == here.read_bytes()


def test_workers_are_sent_the_rules_and_not_their_path(tmp_path, client, monkeypatch):
    (tmp_path / "rule.game").write_text(RULE)
    monkeypatch.chdir(tmp_path)
    census = sprague.survey("g(n, k)", each={"k": range(1, 4)}, upto=50, rules="rule.game", client=client)
    assert [record["period"] for record in census.records] == [2, 3, 4]


def test_a_game_that_kills_its_worker_is_one_error_line(tmp_path):
    class Fatal(WorkerPlugin):
        def setup(self, worker):
            answer = sprague._survey._answer

            def answer_or_die(plan, indices):
                if 41 in indices:
                    os.kill(os.getpid(), signal.SIGKILL)
                return answer(plan, indices)

            sprague._survey._answer = answer_or_die

    family = {"octal": "0.xy", "upto": 300, "out": tmp_path / "out.jsonl"}
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(**options) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(Fatal())
        census = sprague.survey(**family, client=client)
    expected = sprague.survey(octal="0.xy", upto=300).records
    assert census.errors == 1 and "died" in census.records[41]["error"]
    assert census.records[41]["game"] == expected[41]["game"]
    assert census.records[:41] + census.records[42:] == expected[:41] + expected[42:]
    assert sprague.survey(**family, retry=True).records == expected


def test_a_survey_that_starts_before_any_worker_sends_single_games(monkeypatch):
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        sizes, submit = [], client.submit

        def submit_then_start_a_worker(answer, plan, batch, **options):
            sizes.append(len(batch))
            if len(sizes) == 1:
                cluster.scale(1)
            return submit(answer, plan, batch, **options)

        monkeypatch.setattr(client, "submit", submit_then_start_a_worker)
        assert sprague.survey(octal="0.xy", upto=50, client=client).games == 64
    assert sizes == [1] * 64


@pytest.mark.parametrize(("timeout", "size"), [(1, 16), (None, 5), (100, 3), (1800, 1), (0, 1)])
def test_a_batch_cannot_outlive_a_job(timeout, size):
    assert sprague._survey._batch_size(10**6, 8, timeout) == size
