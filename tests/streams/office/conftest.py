import pytest

from streams.office import load


@pytest.fixture(scope="session")
def light():
    """Six participants, who between them have every kind of work."""
    return load(participants=6, length=40, light=True)


@pytest.fixture(scope="session")
def full():
    """One English and one Chinese stream, as the default suite has them."""
    return load(participants=2)
