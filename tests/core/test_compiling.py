import importlib.util
import sys
from pathlib import Path

import numba
import pytest
from numba.core import caching

from core.numerics import compiling

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

SOURCE = "from core.numerics.compiling import kernel\n\n@kernel\ndef double(x):\n    return 2 * x\n"


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Loads a kernel as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "sums.py").write_text(SOURCE)

    def load():
        name = "a_package.with_a_long_name.sums"
        spec = importlib.util.spec_from_file_location(name, tmp_path / "sums.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, name, module)
        spec.loader.exec_module(module)
        return module.double

    return load


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again_and_mended(fresh_kernel, tmp_path, suffix):
    fresh_kernel()(1)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    assert len(path.name) < 45
    path.write_bytes(path.read_bytes()[:30])
    assert fresh_kernel()(2) == 4
    mended = fresh_kernel()
    assert (mended(3), sum(mended.stats.cache_hits.values())) == (6, 1)


@pytest.mark.parametrize("full_from_the_start", [True, False])
def test_a_cache_that_cannot_be_written_is_done_without(fresh_kernel, monkeypatch, full_from_the_start):
    def refuse(_):
        raise PermissionError

    early = fresh_kernel()
    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert (fresh_kernel() if full_from_the_start else early)(4) == 8


def test_only_files_with_kernels_decide_whether_to_compile_again(tmp_path):
    (tmp_path / "sums.py").write_text(SOURCE)
    before = compiling.source_digest(tmp_path)
    (tmp_path / "model.py").write_text("# calls a kernel\n")
    assert compiling.source_digest(tmp_path) == before
    (tmp_path / "sums.py").write_text(SOURCE.replace("2", "3"))
    assert compiling.source_digest(tmp_path) != before
    folder = Path(compiling.__file__).parent
    assert not [path for path in folder.parent.glob("*.py") if "@kernel" in path.read_text("utf-8")]
