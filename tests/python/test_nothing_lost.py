"""Kills, full disks and rival writers never damage a file. `./dev stress` runs more rounds."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest

import tickproof as tp

ROUNDS = int(os.environ.get("TICKPROOF_ROUNDS", "6"))

CROWD = """
duration = 10
[level]
box = [{ min = [-4096, -4096, -16], max = [4096, 4096, 0] }]
[[actor]]
table = "crowd.csv"
[actor.walk]
speed = SPEED
[[input]]
actor = "*"
move = [1, 0]
turn = 90
"""
COMMANDS = {
    "run": ["run", "scenarios/a.toml", "-o", "out.h5"],
    "bless": ["bless"],
}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Job:
    """A command that replaces the files `old` with the files `new`."""

    def __init__(self, command, arguments, folder):
        self.arguments = [command, *arguments]
        self.folder = folder
        (folder / "scenarios").mkdir(parents=True)
        rows = "".join(f"w{row},0,{row * 64},28\n" for row in range(8))
        (folder / "scenarios/crowd.csv").write_text("name,x,y,z\n" + rows)
        self.set_speed(100)
        self.finish()
        self.set_speed(200)
        self.old = files_in(folder)
        start = time.monotonic()
        self.finish()
        self.seconds = time.monotonic() - start
        self.new = files_in(folder)
        assert self.new != self.old
        self.rewind()

    def set_speed(self, speed):
        for name in "ab":
            (self.folder / f"scenarios/{name}.toml").write_text(CROWD.replace("SPEED", str(speed)))

    def rewind(self):
        """Puts the old files back, and leaves any litter."""
        for name, content in self.old.items():
            (self.folder / name).write_bytes(content)

    def start(self, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(self.arguments, cwd=self.folder, **pipes, **options)

    def finish(self, process=None):
        process = process or self.start()
        text, _ = process.communicate(timeout=60)
        assert process.returncode == 0, text

    def start_writing(self):
        """Returns a process that has begun to write, unless it was too quick to catch."""

        def stamps():
            try:
                return {path: path.stat().st_mtime_ns for path in self.folder.rglob(".*.partial")}
            except FileNotFoundError:
                return None

        before, process = stamps(), self.start()
        while process.poll() is None and stamps() == before:
            time.sleep(0.0005)
        return process

    def litter(self, folder=None):
        """Asserts that each file is whole, as it was or as it should be, and returns the others."""
        files = files_in(folder or self.folder)
        for name in self.new:
            is_whole = files.pop(name) in (self.old[name], self.new[name])
            assert is_whole, f"{name} is damaged"
        partials = {"{}{}.{}.partial".format(*name.rpartition("/")) for name in self.new}
        assert set(files) <= partials
        return sorted(files)

    def assert_recovers(self):
        self.finish()
        assert self.litter() == []
        is_new = files_in(self.folder) == self.new
        assert is_new


@pytest.fixture(params=COMMANDS)
def job(request, command, tmp_path):
    return Job(command, COMMANDS[request.param], tmp_path / "work")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl_c"])
def test_stopping_at_any_moment_leaves_whole_files(job, how):
    moments = random.Random(1)
    for turn in range(ROUNDS):
        job.rewind()
        process = job.start() if turn % 3 == 0 else job.start_writing()
        time.sleep(job.seconds * moments.random() ** (1 if turn % 3 == 0 else 4))
        process.send_signal(how)
        process.communicate(timeout=60)
        assert process.returncode in (0, -how, 128 + how)
        assert job.litter() == [] or how == signal.SIGKILL
    job.assert_recovers()


@pytest.mark.unsanitized
def test_a_write_that_fails_at_any_size_leaves_whole_files(job):
    largest = max(map(len, job.new.values()))
    sizes = random.Random(1)
    for size in [0, largest - 1, *(sizes.randrange(largest) for _ in range(ROUNDS // 3))]:
        job.rewind()
        process = job.start(preexec_fn=limit_files_to(size))
        text, _ = process.communicate(timeout=60)
        assert process.returncode == 3, text
        assert "cannot write" in text
        assert job.litter() == []
    job.assert_recovers()


def test_a_full_disk_leaves_whole_files(job, tmp_path):
    # A small disk of its own, in a mount namespace that ends with the shell.
    private = ["unshare", "--map-root-user", "--mount"]
    (tmp_path / "disk").mkdir()
    probe = [*private, "mount", "-t", "tmpfs", "none", tmp_path / "disk"]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode != 0:
        pytest.skip("this system does not let a user mount a tmpfs")
    script = """
        mount -t tmpfs -o size=16m none disk && cp -r work/. disk && cd disk || exit 99
        cat /dev/zero >filler 2>/dev/null; truncate -s "-$0" filler
        "$@"; status=$?
        rm filler; cp -r . ../after; exit $status
    """
    sizes = random.Random(1)
    largest = max(map(len, job.new.values()))
    for free in [0, *(sizes.randrange(largest // 2) for _ in range(ROUNDS // 6))]:
        shutil.rmtree(tmp_path / "after", ignore_errors=True)
        shell = [*private, "sh", "-c", script, str(free), *job.arguments]
        done = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert done.returncode == 3, done.stdout + done.stderr
        assert "No space left" in done.stdout + done.stderr
        assert job.litter(tmp_path / "after") == []


def test_rival_writers_both_succeed(job):
    for _ in range(ROUNDS // 3):
        job.rewind()
        for process in [job.start() for _ in range(3)]:
            job.finish(process)
        assert job.litter() == []
        is_new = files_in(job.folder) == job.new
        assert is_new


def test_half_a_golden_is_ignored_and_then_cleared_away(cli, cover, tmp_path):
    cli("bless")
    before = files_in(tmp_path)
    for name in ("cover.h5", "cover.txt"):
        (tmp_path / f"golden/.{name}.partial").write_bytes(before[f"golden/{name}"][:99])
    assert "1 passed, 0 failed" in cli("check").text
    assert "1 unchanged" in cli("bless").text
    assert sorted(files_in(tmp_path)) == sorted(before)


def test_an_output_never_replaces_an_input(cli, root, tmp_path):
    for family in ("walk", "autoaim"):
        shutil.copytree(root / "scenarios" / family, tmp_path / family)
    (tmp_path / "link.h5").symlink_to("autoaim/gallery.csv")
    before = files_in(tmp_path)
    gallery = ["gallery.toml", "_range.toml", "gallery_inputs.csv", "../link.h5"]
    cases = [("autoaim/gallery.toml", f"autoaim/{name}") for name in gallery]
    for scenario, output in [*cases, ("walk/courtyard.toml", "./walk/courtyard.obj")]:
        assert "will not overwrite" in cli("run", scenario, "-o", output, status=2).text
    assert files_in(tmp_path) == before


def test_one_bad_scenario_does_not_stop_a_suite(cli, cover, tmp_path):
    for name in ("a", "b", "c"):
        shutil.copy(cover, cover.with_stem(name))
    cli("bless")
    cover.with_stem("a").write_text("duration = ")
    (tmp_path / "golden/b.h5").write_bytes((tmp_path / "golden/b.h5").read_bytes()[:999])
    assert "2 passed, 2 failed" in cli("check", status=2).text
    kept = (tmp_path / "golden/a.h5").read_bytes()
    assert "1 written, 2 unchanged, 1 refused" in cli("bless", status=2).text
    assert (tmp_path / "golden/a.h5").read_bytes() == kept


class StoredSweep:
    """A sweep in the test's folder, and the whole result that it must come to."""

    def __init__(self, command, root, folder):
        shutil.copy(root / "scenarios/autoaim/cover.toml", folder)
        vary = ["--vary", "player.yaw=-9:9:0.01", "--metric", "yaw=max(player.yaw)"]
        self.arguments = [command, "sweep", "cover.toml", *vary, "-o", "sweep.h5"]
        self.folder, self.store = folder, folder / "sweep.h5"
        start = time.monotonic()
        self.finish()
        self.seconds = time.monotonic() - start
        self.whole = tp.open_sweep(self.store)
        self.size = self.store.stat().st_size
        self.store.unlink()

    start, finish = Job.start, Job.finish

    def points_kept(self):
        """Asserts that each point that the store claims to hold is right."""
        if not self.store.exists():
            return 0
        kept = tp.open_sweep(self.store)
        assert kept.where(kept.done).equals(self.whole.where(kept.done))
        return int(kept.done.sum())

    def assert_recovers(self):
        self.finish()
        assert tp.open_sweep(self.store).identical(self.whole)
        assert sorted(files_in(self.folder)) == ["cover.toml", "sweep.h5"]


@pytest.fixture
def sweep(command, root, tmp_path):
    return StoredSweep(command, root, tmp_path)


def test_a_killed_sweep_keeps_its_points_and_resumes_to_the_same_result(sweep):
    moments = random.Random(1)
    kept = 0
    for _ in range(ROUNDS):
        process = sweep.start()
        time.sleep(sweep.seconds * moments.random())
        process.kill()
        process.communicate(timeout=60)
        before, kept = kept, sweep.points_kept()
        assert kept >= before
        assert len(files_in(sweep.folder)) <= 4  # With its journal and one partial file.
        if kept == sweep.whole.done.size:
            sweep.assert_recovers()
            sweep.store.unlink()
            kept = 0
    sweep.assert_recovers()


@pytest.mark.unsanitized
def test_a_sweep_survives_failed_writes_and_a_rival(sweep):
    sizes = random.Random(1)
    for size in sorted(
        [sweep.size - 1, *(sizes.randrange(sweep.size) for _ in range(ROUNDS // 3))]
    ):
        process = sweep.start(preexec_fn=limit_files_to(size))
        text, _ = process.communicate(timeout=60)
        assert process.returncode == 3, text
        assert sweep.points_kept() < sweep.whole.done.size
    rivals = [sweep.start() for _ in range(2)]
    texts = [process.communicate(timeout=60)[0] for process in rivals]
    assert sorted(process.returncode for process in rivals) in ([0, 0], [0, 2]), texts
    sweep.assert_recovers()
