"""How long the server keeps the work of a tab that is away."""

from types import SimpleNamespace

import pytest
from starlette.formparsers import MultiPartParser
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from pages.server import keeping, private
from pages.server.keeping import Keeper, Policy
from pages.server.private import PrivateInterfaceError, keep_uploads_in_memory
from pages.server.process import DOWNLOAD_SECONDS, prepare_process
from pages.server.visitor import Visitor

FOREVER, MEGABYTE = float("inf"), 2**20


def admitted(keeper, at, megabytes=1):
    visitor, tab = (
        Visitor(files={"digest": bytes(megabytes * MEGABYTE)}),
        SimpleNamespace(connected=False, closed=False),
    )
    session = SimpleNamespace(is_connected=lambda: tab.connected, close=lambda: setattr(tab, "closed", True))
    keeper.admit(visitor, session, at)
    return visitor, tab


def test_a_shared_server_frees_work_after_its_time():
    keeper = Keeper(Policy(3_600, FOREVER))
    (early, _), (late, tab) = admitted(keeper, 0), admitted(keeper, 2)
    keeper.sweep(3_601)
    assert (keeper.claim(early.secret), early.files) == (None, {})
    assert tab.closed
    assert keeper.claim(late.secret) is late


def test_a_dropped_connection_that_comes_back_is_timed_from_when_it_last_left():
    keeper = Keeper(Policy(60, FOREVER))
    visitor, tab = admitted(keeper, 0)
    for now, tab.connected in [(1, False), (500, True), (559, False)]:
        keeper.sweep(now)
        assert visitor.files
    keeper.sweep(561)
    assert not visitor.files


def test_past_the_budget_the_longest_away_go_first_and_nobody_who_is_here():
    keeper = Keeper(Policy(FOREVER, 5 * MEGABYTE))
    (here, tab), *away = (admitted(keeper, at, megabytes) for at, megabytes in [(0, 9), (1, 2), (2, 2), (3, 2)])
    tab.connected = True
    keeper.sweep(10**6)
    assert [bool(visitor.files) for visitor in (here, *(visitor for visitor, _ in away))] == [True, False, True, True]


def test_only_the_secret_finds_the_work_and_a_duplicated_tab_gets_a_copy():
    keeper = Keeper(Policy(FOREVER, FOREVER))
    visitor, tab = admitted(keeper, 0)
    tab.connected = True
    assert [keeper.claim(guess) for guess in (None, "", visitor.secret[:-1], [])] == [None] * 4
    twin = keeper.claim(visitor.secret)
    assert twin.files == visitor.files
    assert twin.secret != visitor.secret


@pytest.mark.parametrize(
    ("address", "hosts", "shared"),
    [
        ("127.0.0.1", ["localhost", "127.0.0.1"], False),
        ("::1", ["localhost"], False),
        ("0.0.0.0", ["localhost"], True),
        (None, ["localhost"], True),
        ("127.0.0.1", ["stats.example.edu"], True),
    ],
)
def test_a_server_is_shared_if_another_computer_can_reach_it(monkeypatch, address, hosts, shared):
    monkeypatch.setattr(keeping.st, "get_option", {"server.address": address, "server.allowedHosts": hosts}.get)
    assert keeping.is_shared() == shared


def test_a_private_interface_that_moves_fails_loudly(monkeypatch):
    monkeypatch.delattr(MultiPartParser, "spool_max_size")
    with pytest.raises(PrivateInterfaceError, match="spool_max_size"):
        keep_uploads_in_memory()


def test_a_download_outlasts_other_visitors_runs_and_is_then_freed(monkeypatch):
    prepare_process()
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(private, "time", clock)
    manager = MediaFileManager(MemoryMediaFileStorage("/media"))
    name = manager.execute_deferred(manager.add_deferred(lambda: b"a project", None, "1")).rpartition("/")[2]

    def is_there_after_runs():
        for _ in range(5):
            manager.remove_orphaned_files()  # as every run does at its end
        return manager.read_file(name) is not None

    assert is_there_after_runs()
    clock.monotonic = lambda: DOWNLOAD_SECONDS + 1
    assert not is_there_after_runs()
