import os

import pytest
from hypothesis import HealthCheck, settings

import wayfield

os.environ["MPLBACKEND"] = "agg"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture
def load():
    """wayfield.load, which skips the test where the build lacks a format's library."""

    def loaded(file, **keywords):
        try:
            return wayfield.load(file, **keywords)
        except ValueError as error:
            if "this build" in str(error):
                pytest.skip(str(error))
            raise

    return loaded
