"""What a loop does when the whole world is replaced under it."""

from user_project import CHECKOUT, HERE, run


def test_a_loop_ends_after_a_clear_and_goes_on_in_a_restored_or_loaded_world(tmp_path, weft_bin):
    run(weft_bin / "weft", "generate", HERE / "project" / "game.yaml", "--out", tmp_path)
    runtime = CHECKOUT / "runtime"
    sources = HERE / "replace_in_loop.c", "game.weft.c", *(runtime / "src").rglob("*.c")
    includes = "-I.", "-I", runtime / "include", "-I", runtime / "src"
    run("cc", "-std=c11", "-pthread", *includes, *sources, "-o", "game", cwd=tmp_path)
    assert run(tmp_path / "game").splitlines() == ["10 11 12 of 0", "10 11 12 3 4 of 5", "10 11 12 3 4 of 5"]
