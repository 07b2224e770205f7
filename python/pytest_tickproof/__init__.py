"""A pytest plugin that runs scenario files as tests.

pytest loads it in every project of an environment, so it is a package of its own that does nothing,
and does not import tickproof, until it is turned on.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tickproof").addoption(
        "--tickproof",
        action="store_true",
        help="check the scenarios in tickproof_scenarios, or else in 'scenarios'",
    )
    parser.addini("tickproof_scenarios", "folders of scenarios to check", type="paths")
    parser.addini("tickproof_golden", "where their goldens are (default: beside 'scenarios')")


def pytest_configure(config: pytest.Config) -> None:
    if config.getini("tickproof_scenarios") or config.getoption("tickproof"):
        from pytest_tickproof.collect import Suites

        config.pluginmanager.register(Suites(config), "tickproof-suites")
