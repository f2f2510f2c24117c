from roomspace.api import load, verify


def test_a_suite_grows_and_its_splits_share_no_prompt(tmp_path, roomspace):
    def make(size, split):
        flags = "--size", size, "--hops", "1-2", "--split", split, "--out", tmp_path
        assert roomspace("suite", "stepgame", *flags).returncode == 0
        return list(load(tmp_path).rows("stepgame", split=split))

    first, grown, other = make(20, "test"), make(40, "test"), make(40, "train")
    assert grown[:20] == first
    assert {row["hops"] for row in grown} == {1, 2}
    assert len({row["prompt"] for row in grown + other}) == 80
    assert verify(tmp_path, workers=1).ok


def test_a_finite_suite_says_its_size_and_stops(tmp_path, roomspace):
    result = roomspace("suite", "rcc8", "--size", "1m", "--out", tmp_path)
    assert f"{load(tmp_path).manifest.rows['rcc8']:,} rcc8" in result.stderr
    assert "finite" in result.stderr


def test_a_forged_item_is_named(tmp_path, roomspace, forge):
    roomspace("suite", "stepgame", "--size", 9, "--out", tmp_path)

    def flip(rows):
        rows[4]["answer"] = [next(c for c in rows[4]["choices"] if c not in rows[4]["answer"])]
        return rows[4]["id"]

    row_id = forge(tmp_path, "stepgame", flip)
    assert {fault.id for fault in verify(tmp_path).faults} == {row_id}


def test_a_mistyped_option_gets_a_suggestion(tmp_path, roomspace, refused):
    refused(roomspace("suite", "stepgame", "--size", 1, "--hop", 2, "--out", tmp_path), "'hops'")


def test_a_bad_import_leaves_the_dataset_as_it_was(tmp_path, roomspace, refused):
    file, out = tmp_path / "q.csv", tmp_path / "d"
    file.write_text("id,question,answer\na,Which way?,north\n")
    assert roomspace("import", "questions", file, "--out", out).returncode == 0
    file.write_text("id,question,answer\nb,Which way?,south\n")
    refused(roomspace("import", "questions", file, "--out", out), "other questions")
    file.write_text("id,question,answer\nb,Which way?,south\nb,How far?,near\n")
    refused(roomspace("import", "questions", file, "--out", out, "--overwrite"), "'b'")
    assert [row["answer"] for row in load(out).rows("questions")] == [["north"]]
