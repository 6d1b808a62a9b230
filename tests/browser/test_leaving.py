import re
import sys
import time
from pathlib import Path

import pytest

from tests.browser.driving import SHARED, go, serving, upload


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the server's size from /proc.")
def test_an_uploads_memory_comes_back_when_its_visitor_leaves(visit):
    with serving((*SHARED, "--server.disconnectedSessionTTL=2")) as server:

        def megabytes():
            return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1e3

        page = visit("classification?tab=At+this+round", server.url)
        page.get_by_text("Decision regions").wait_for()
        go(page, "Data")
        before = megabytes()
        upload(page, b"a,b,c,d\n" + b"1.5,2.25,3.5,4.5\n2.5,1.25,5.5,0.5\n3.5,0.5,1.5,7.5\n" * 900_000)
        go(page, "PCA")
        grown = megabytes() - before
        page.close()
        deadline = time.monotonic() + 30
        while megabytes() - before > grown / 4 and time.monotonic() < deadline:
            time.sleep(0.5)
        assert grown > 130
        assert megabytes() - before <= grown / 4


@pytest.mark.skipif(sys.platform != "linux", reason="It reads what the server wrote from /proc.")
def test_the_server_writes_no_upload_to_a_file(visit, server):
    """A temporary file is nameless and soon gone, but its bytes pass through `write`, which a socket's do not."""

    def written():
        return int(re.search(r"wchar: (\d+)", Path(f"/proc/{server.pid}/io").read_text())[1])

    page, content = visit(), b"a,b\n" + b"1.5,2.25\n2.5,1.25\n3.5,0.75\n" * 1_000_000
    before = written()
    upload(page, content)
    assert written() - before < len(content) / 4
