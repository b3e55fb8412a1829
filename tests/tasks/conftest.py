import pytest


@pytest.fixture
def folder(tmp_path):
    """Writes {name: text or bytes} into a new folder, and returns the folder."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write
