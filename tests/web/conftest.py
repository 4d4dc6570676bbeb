import pytest
from serving import running


@pytest.fixture(scope="session")
def server():
    """The base URL of a real server, with no slash at its end."""
    with running() as started:
        yield started.url
