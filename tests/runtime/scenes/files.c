/* Asking whether a file has changed. */
#include "fixture.h"

#define COPY "changing.scene"

static unsigned char bytes[16384];

static size_t read_whole(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_in_range(size, 1, sizeof bytes - 1);
    return size;
}

static void write_copy(size_t size)
{
    FILE *file = fopen(COPY, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

TEST(a_file_has_changed_until_it_is_opened)
{
    write_copy(read_whole("level.scene"));
    assert_true(weft_scene_changed(MANAGER, COPY));
    open_scene(COPY);
    open_scene("east.scene");
    write_copy(read_whole("level.scene"));
    assert_false(weft_scene_changed(MANAGER, COPY));
    write_copy(read_whole("values.scene"));
    assert_true(weft_scene_changed(MANAGER, COPY));
    assert_true(weft_scene_changed(MANAGER, COPY));
    open_scene(COPY);
    assert_false(weft_scene_changed(MANAGER, COPY));
}

TEST(a_missing_or_half_written_file_has_not_changed)
{
    assert_false(weft_scene_changed(MANAGER, "no such.scene"));
    size_t size = read_whole("west.scene");
    for (size_t part = 0; part < size; part += 27) {
        write_copy(part);
        assert_false(weft_scene_changed(MANAGER, COPY));
    }
    memset(bytes + size / 2, 0, size / 4);
    write_copy(size);
    assert_false(weft_scene_changed(MANAGER, COPY));
    assert_null(weft_scene_open(MANAGER, COPY));
    assert_one_error(probe, WEFT_ERROR_FORMAT, "checksum");
    write_copy(read_whole("west.scene"));
    assert_true(weft_scene_changed(MANAGER, COPY));
}

TEST(a_refused_file_is_offered_again_only_once_another_has_changed)
{
    assert_true(weft_scene_changed(MANAGER, "lost.scene"));
    assert_null(weft_scene_open(MANAGER, "lost.scene"));
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Luck");
    assert_false(weft_scene_changed(MANAGER, "lost.scene"));
    open_scene("east.scene");
    assert_true(weft_scene_changed(MANAGER, "lost.scene"));
}

int test_files(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_file_has_changed_until_it_is_opened),
        SCENE_TEST(a_missing_or_half_written_file_has_not_changed),
        SCENE_TEST(a_refused_file_is_offered_again_only_once_another_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
