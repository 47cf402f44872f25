"""One build picks up each change, and the next does nothing."""

import pytest
from user_project import MAKE, NINJA, PROJECT_OUTPUT, Project, compiled_files, copy_weft, did_nothing


@pytest.fixture(scope="module", params=[NINJA, MAKE])
def vendored(request, tmp_path_factory):
    """A project with its own copy of Weft, shared by the tests because the first build is the slow one."""
    project = Project(tmp_path_factory.mktemp("rebuilds"), "add_subdirectory")
    copy_weft(project.source / "weft")
    project.configure(generator=request.param)
    return project


@pytest.fixture
def built(vendored):
    """That project, up to date. The files that a test edits through it are put back."""
    originals = {path: path.read_text() for path in vendored.source.glob("*.*")}
    vendored.build()
    yield vendored
    for path, text in originals.items():
        if not path.exists() or path.read_text() != text:
            vendored.write(path, text)


def build_until_settled(project):
    log = project.build()
    assert did_nothing(project.build())
    return log


def generated_header(project):
    return project.binary / "game_ecs.weft" / "game.weft.h"


def test_a_second_build_does_nothing(built):
    assert built.play() == PROJECT_OUTPUT
    assert did_nothing(built.build())


def test_editing_a_system_recompiles_one_file(built):
    built.replace("decay.c", "-= 1", "-= 7")
    log = build_until_settled(built)
    assert compiled_files(log) == ["decay.c"]
    assert "Generating" not in log
    assert built.play() == "x 6, health 93\n"


def test_a_changed_schema_is_picked_up(built):
    built.replace("game.yaml", "default: 100", "default: 50")
    build_until_settled(built)
    assert built.play() == "x 6, health 49\n"


def test_a_change_that_leaves_the_output_alone_compiles_nothing(built):
    built.append("game.yaml", "# a remark\n")
    log = build_until_settled(built)
    assert "Generating" in log
    assert compiled_files(log) == []


def test_an_import_is_followed_when_renamed_and_when_changed(built):
    (built.source / "motion.yaml").rename(built.source / "new name.yaml")
    built.replace("game.yaml", "motion.yaml", "new name.yaml")
    build_until_settled(built)

    built.replace("new name.yaml", "default: 3", "default: 5")
    build_until_settled(built)
    assert built.play() == "x 10, health 99\n"


def test_a_changed_template_is_picked_up(built):
    for template in (built.source / "weft" / "codegen" / "weft" / "emit" / "templates").glob("header*"):
        built.append(template, "/* from the changed template */\n")
    build_until_settled(built)
    assert "from the changed template" in generated_header(built).read_text()


def test_a_changed_generator_is_picked_up(built):
    built.append("weft/codegen/weft/load.py", "print('from the changed generator')\n")
    assert "from the changed generator" in build_until_settled(built)


def test_a_deleted_output_is_generated_again(built):
    generated_header(built).with_suffix(".c").unlink()
    build_until_settled(built)
    assert built.play() == PROJECT_OUTPUT


def test_a_bad_schema_fails_every_build_until_it_is_mended(built):
    built.replace("game.yaml", "read: [Velocity]", "read: [Velocty]")
    for _ in range(2):
        assert "game.yaml:5:40: error:" in built.build(succeeds=False)
    built.replace("game.yaml", "Velocty", "Velocity")
    build_until_settled(built)
    assert built.play() == PROJECT_OUTPUT


def test_deleting_a_component_in_use_gives_errors_only_in_the_users_files(built):
    built.replace("game.yaml", "  Health: {fields: {points: {type: i32, default: 100}}}\n", "  Other:\n")
    built.replace("game.yaml", "Decay: {write: [Health]}", "Decay: {write: [Position]}")
    built.build("--target", "game_ecs")
    errors = [line for line in built.build(succeeds=False).splitlines() if " error: " in line]
    users_files = tuple(f"{built.source / name}:" for name in ("main.c", "decay.c"))
    assert errors
    assert all(error.startswith(users_files) for error in errors), errors


def test_a_missing_system_is_a_link_error_that_names_it(built):
    built.write("decay.c", "int no_system_here;\n")
    undefined = [line for line in built.build(succeeds=False).splitlines() if "undefined" in line.lower()]
    assert undefined
    assert all("decay" in line.lower() for line in undefined), undefined


def add_scenes(project):
    project.write("levels/base.scene.yaml", "prefabs: {Orc: {components: {Health: [1]}}}\n")
    project.write("levels/my cave.scene.yaml", "imports: base.scene.yaml\nentities: {orc: {prefab: Orc}}\n")
    project.write("levels/town.scene.yaml", "entities: {well: }\n")
    scenes = '"levels/my cave.scene.yaml" levels/town.scene.yaml'
    project.append("CMakeLists.txt", f"weft_add_scenes(game ECS game_ecs SCENES {scenes})\n")
    assert compiled_files(build_until_settled(project)) == []
    return project.binary / "my cave.scene"


def test_editing_a_scene_or_its_import_packs_that_scene_and_does_nothing_else(built):
    cave = add_scenes(built)
    for name, old, new in (("my cave", "{orc:", "{troll:"), ("base", "[1]", "[2]")):
        before = cave.read_bytes()
        built.replace(f"levels/{name}.scene.yaml", old, new)
        log = build_until_settled(built)
        assert did_nothing(log.replace("Packing my cave.scene", ""))
        assert cave.read_bytes() != before

    built.write("levels/my cave.scene.yaml", "entities: {bat: }\n")
    (built.source / "levels/base.scene.yaml").unlink()
    build_until_settled(built)
    cave.unlink()
    built.build("--target", "game")
    assert b"bat" in cave.read_bytes()


def test_a_scene_that_the_schema_no_longer_fits_stops_the_build(built):
    cave = add_scenes(built)
    before = cave.read_bytes()
    built.append("motion.yaml", "groups: [Bosses]\n")
    built.replace("levels/base.scene.yaml", "Health: [1]", "Bosses: ")
    built.build("--target", "game_scenes")
    packed = cave.read_bytes()
    built.replace("motion.yaml", "Bosses", "Chiefs")
    assert "base.scene.yaml:1:30: error: prefab 'Orc' has unknown component" in built.build(succeeds=False)
    assert before != packed == cave.read_bytes()
