import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    """Each test has a folder and a data folder of its own, speaks English, and must not hit a bug."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GMDASH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("GMDASH_PASSWORD", raising=False)
    yield
    bugs = tmp_path / "home/bugs/bugs.log"
    assert not bugs.exists(), bugs.read_text()
