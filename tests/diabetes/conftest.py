import pytest
from click.testing import CliRunner

from rulelearn import diabetes
from rulelearn.cli import main


@pytest.fixture
def file_of(tmp_path):
    def write(content, name="log.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def log_of(file_of):
    return lambda content, **settings: diabetes.read_log(file_of(content), **settings)


@pytest.fixture
def events_of(log_of):
    """The events of a file's content, as (time, kind, value) with None for no value."""

    def read(content, **settings):
        rows = log_of(content, **settings).events.itertuples()
        return [
            (f"{row.time:%m-%d %H:%M}", row.kind, round(row.value, 1) if row.value >= 0 else None)
            for row in rows
        ]

    return read


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
