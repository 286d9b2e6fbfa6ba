import pytest

from mlsteps.core.data.loading import load_table


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and load it."""

    def save_and_load(text, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return load_table(path, **options)

    return save_and_load
