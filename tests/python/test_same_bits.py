"""The quick rows of `./dev matrix`."""

import pytest
from tools import matrix


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    return matrix.crowd_suite(tmp_path_factory.mktemp("crowd"))


@pytest.mark.parametrize("case", matrix.QUICK)
def test_every_golden_holds(case, crowd, tmp_path):
    done = matrix.check(matrix.QUICK[case](tmp_path), crowd)
    assert done.returncode == 0, done.stdout + done.stderr
