"""Collects what `tickproof check` would check, with the same verdicts."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytest

import tickproof as tp
from tickproof import _core


class Scenario(pytest.Item):
    """One scenario against its expectations and its golden."""

    def __init__(self, *, golden: Path, **node: Any) -> None:
        super().__init__(**node)
        self.golden = golden
        self.add_marker("tickproof")

    def runtest(self) -> None:
        result = tp.check(self.path, golden=self.golden.parent, workers=1)
        if not result:
            lines = [line for case in result.failures for line in case["messages"]]
            pytest.fail("\n".join(lines), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid


class ScenarioFile(pytest.File):
    def __init__(self, *, golden: Path, **node: Any) -> None:
        super().__init__(**node)
        self.golden = golden

    def collect(self) -> Iterable[pytest.Item]:
        yield Scenario.from_parent(self, name=self.path.stem, golden=self.golden)


class Problem(pytest.Item):
    """Something wrong with a suite that is no one scenario's fault."""

    def __init__(self, *, message: str, **node: Any) -> None:
        super().__init__(**node)
        self.message = message
        self.add_marker("tickproof")

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid


class Suites:
    def __init__(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "tickproof: a scenario checked against its golden")
        base = config.inipath.parent if config.inipath else config.invocation_params.dir
        given = config.getini("tickproof_scenarios") or [base / "scenarios"]
        self.folders = [_normal(folder) for folder in given]
        golden = config.getini("tickproof_golden")
        try:
            entries, self.orphans = _core.suite(
                [str(folder) for folder in self.folders], str(base / golden) if golden else ""
            )
        except tp.InputError as error:
            raise pytest.UsageError(f"tickproof: {error}") from None
        self.goldens = {_normal(scenario): Path(golden) for scenario, golden in entries}
        self.parents = {parent for scenario in self.goldens for parent in scenario.parents}

        # Or a `testpaths` that left the scenarios out would pass without them.
        is_whole_project = config.args_source == pytest.Config.ArgsSource.TESTPATHS
        if is_whole_project:
            config.args += [str(f) for f in self.folders if not _is_selected(f, config)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        """Enters a folder of scenarios that pytest would pass over by name, such as `build`."""
        ignored = [_normal(path) for path in config.getoption("ignore") or []]
        is_skipped = any(collection_path.match(name) for name in config.getini("norecursedirs"))
        if is_skipped and collection_path in self.parents and collection_path not in ignored:
            return False
        return None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if file_path not in self.goldens:
            return None
        return ScenarioFile.from_parent(parent, path=file_path, golden=self.goldens[file_path])

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        if not any(_is_selected(folder, session.config) for folder in self.folders):
            return
        problems = dict.fromkeys(
            map(Path, self.orphans),
            "this golden has no scenario; delete it and its .txt, or restore the scenario",
        )
        for folder in self.folders:
            if folder not in self.parents and folder not in self.goldens:
                problems[folder] = "there is no scenario here (files named _*.toml are only bases)"
        for path, message in problems.items():
            name = os.path.relpath(path, session.config.rootpath)
            items.append(
                Problem.from_parent(session, name=name, nodeid=name, path=path, message=message)
            )


def _normal(path: str | Path) -> Path:
    """As pytest spells it: absolute, with links left alone."""
    return Path(os.path.abspath(path))


def _is_selected(folder: Path, config: pytest.Config) -> bool:
    here = config.invocation_params.dir
    return any(folder.is_relative_to(_normal(here / argument)) for argument in config.args)
