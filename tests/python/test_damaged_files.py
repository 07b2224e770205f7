"""A damaged or foreign result is read rightly or refused by name. It never crashes or hangs."""

import random
import re
import shutil

import h5py
import numpy as np
import pytest

import tickproof as tp

OPENERS = {"result_v1.h5": tp.open, "sweep_v1.h5": tp.open_sweep}


def refusals(opener, path, versions):
    causes = []
    for content in versions:
        path.write_bytes(content)
        try:
            opener(path)
        except tp.InputError as error:
            causes.append(str(error))
    assert all(cause.startswith(str(path)) for cause in causes)
    return causes


def with_bit_flipped(content, place, bit):
    return content[:place] + bytes([content[place] ^ 1 << bit]) + content[place + 1 :]


@pytest.mark.parametrize("name", OPENERS)
def test_a_flipped_bit_or_a_cut_never_crashes(root, tmp_path, name):
    whole = (root / "tests/formats" / name).read_bytes()
    draw = random.Random(1).randrange
    # The store of texts has no checksum, so it gets the most attention.
    stores = [found.start() for found in re.finditer(b"GCOL", whole)]
    places = [store + step for store in stores for step in range(64)]
    places += [draw(len(whole)) for _ in range(300)]
    flipped = (with_bit_flipped(whole, place, draw(8)) for place in places)
    causes = refusals(OPENERS[name], tmp_path / name, flipped)
    assert any("store of texts" in cause for cause in causes)

    cut = [whole[:size] for size in range(0, len(whole), 997)]
    assert len(refusals(OPENERS[name], tmp_path / name, cut)) == len(cut)


@pytest.mark.parametrize("name", OPENERS)
def test_each_text_in_turn_can_be_lost(root, tmp_path, name):
    whole = (root / "tests/formats" / name).read_bytes()
    lengths, at = [], whole.index(b"GCOL") + 16
    while whole[at : at + 2] != bytes(2):  # Each has a number, a length at 8, and its text at 16.
        lengths.append(at + 8)
        at += 16 + (int.from_bytes(whole[at + 8 : at + 16], "little") + 7) // 8 * 8
    flipped = (with_bit_flipped(whole, place, 0) for place in lengths)
    assert len(refusals(OPENERS[name], tmp_path / name, flipped)) > 10


@pytest.mark.parametrize("libver", ["earliest", "v110"])
def test_texts_that_another_program_wrote_read_back(root, tmp_path, libver):
    draw = random.Random(1).randrange
    texts = ["é" * draw(300) + str(row) * (row % 3) for row in range(20_000)] + ["x" * 100_000, ""]
    with (
        h5py.File(root / "tests/formats/result_v1.h5") as original,
        h5py.File(tmp_path / "run.h5", "w", libver=libver) as file,
    ):
        file.attrs.update(original.attrs)
        for name, column in original["events"].items():
            file[f"events/{name}"] = np.resize(column[:], len(texts)).astype(column.dtype)
        file["events/detail"][:] = texts
    assert tp.open(tmp_path / "run.h5").events.detail.tolist() == texts


def test_a_foreign_file_is_named_for_what_it_is(cli, root, tmp_path):
    with h5py.File(tmp_path / "foreign.h5", "w") as file:
        file["weights"] = [1, 2]
    (tmp_path / "pointer.h5").write_text("version https://git-lfs.github.com/spec/v1\nsize 9\n")
    shutil.copy(root / "tests/formats/result_v1.h5", tmp_path)
    for name, cause in (("foreign", "not a tickproof result"), ("pointer", "Git LFS pointer")):
        refusal = cli("diff", "result_v1.h5", f"{name}.h5", status=2).stderr
        assert re.search(f"{name}.h5: .*{cause}", refusal)
