import sys

import psutil
import pytest

from models.loading import frugally, make_room, map_file


@pytest.mark.skipif(sys.platform != "linux", reason="reads the resident size of each mapping")
def test_a_frugal_request_releases_mapped_pages_and_a_batch_keeps_them(tmp_path):
    (path := tmp_path / "table").write_bytes(contents := bytes(range(256)) * 4096)
    mapping = map_file(path)

    def resident():
        return sum(each.rss for each in psutil.Process().memory_maps() if each.path == str(path))

    assert mapping[:] == contents
    make_room()
    assert resident() == len(contents)
    with frugally():
        make_room()
        assert resident() == 0
        assert mapping[:] == contents
    assert resident() == 0
