import pickle

import pytest
import sprague
from distributed import Client


def test_a_quotient_gives_the_element_of_any_heap_and_a_certificate():
    kayles = pickle.loads(pickle.dumps(sprague.quotient("kayles(n)")))
    assert (kayles.order, kayles.lost, kayles.period, kayles.preperiod, kayles.partial) == (40, 9, 12, 71, False)
    assert [heap for heap in range(200) if kayles.element(heap) in kayles.p_portion] == [1, 4, 9, 12, 20]
    assert kayles.element(12 * 10**30 + 75) == kayles.elements[75]
    assert sprague.verify(kayles.certificate())


def test_a_partial_quotient_names_its_limit_as_python_does():
    grundy = sprague.quotient("grundy(n)", memory=8 << 20)
    assert (grundy.order, grundy.upto, grundy.partial) == (48, 28, True)
    assert "heap 29 of grundy" in grundy.limit and "memory=" in grundy.limit
    with pytest.raises(KeyError):
        grundy.element(29)


def test_without_an_axis_the_elements_are_those_of_positions():
    assert sprague.quotient("nim(2)").elements == {"nim(0)": "1", "nim(1)": "a", "nim(2)": "b"}
    with pytest.raises(sprague.InputError):
        sprague.quotient(lambda n: range(n))


def test_a_cluster_gives_the_quotients_of_one_machine(tmp_path):
    family = {"octal": "0.3x", "ask": "quotient", "upto": 14}
    sprague.survey(**family, out=tmp_path / "here.jsonl")
    with Client(n_workers=1, threads_per_worker=1, processes=False, dashboard_address="127.0.0.1:0") as client:
        assert sprague.survey(**family, out=tmp_path / "there.jsonl", client=client).proved == 8
    assert (tmp_path / "here.jsonl").read_text() == (tmp_path / "there.jsonl").read_text()
