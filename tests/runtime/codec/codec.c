/* The codec of replication, apart from any session. */
#include "modules/replication/codec.h"
#include "game.weft.h"
#include "testing.h"

#include <math.h>

enum { MOST_WORDS = 64, MOST_ITEMS = 300 };

typedef uint32_t Image[MOST_WORDS];

static Probe probe;
static GameWorld *world;
static uint64_t seed;
static unsigned char packet[1 << 16];

static int create_world(UNUSED void **state)
{
    WeftWorldDesc desc = probe_desc(&probe);
    world = game_world_create(&desc);
    seed = 1;
    return !world || weft_tables_load(game_world_manager(world), "items.scene") != WEFT_OK;
}

static int destroy_world(UNUSED void **state)
{
    game_world_destroy(world);
    return probe.errors;
}

static const WeftType *type_named(const char *name)
{
    return weft_component_type(game_world_manager(world),
                               weft_component_find(game_world_manager(world), name));
}

/* It is freed with the world. */
static WeftCodec codec_for(const char *name)
{
    WeftCodec codec;
    assert_true(weft_codec_init(&codec, game_world_manager(world), type_named(name), false));
    assert_true(codec.words <= MOST_WORDS);
    return codec;
}

static WeftBitWriter new_packet(void)
{
    return (WeftBitWriter){packet, sizeof packet, 0};
}

static WeftBitReader reader_of(const WeftBitWriter *out)
{
    return (WeftBitReader){packet, weft_bits_size(out), 0};
}

/* Of any width, often with all its bits set. */
static uint64_t random_number(void)
{
    uint64_t bits = (uint64_t)random_below(&seed, UINT32_MAX) << 32 | random_below(&seed, UINT32_MAX);
    return (random_below(&seed, 8) ? bits : UINT64_MAX) >> random_below(&seed, 64);
}

static void scramble(void *value, size_t size, size_t times)
{
    while (times--)
        ((unsigned char *)value)[random_below(&seed, size)] = (unsigned char)random_number();
}

/* Unpacking gives a valid value, and so one that packs to the same image. */
static void assert_is_image(const WeftCodec *codec, const uint32_t *image)
{
    uint64_t value[MOST_WORDS];
    Image again;
    weft_codec_unpack(codec, image, value);
    weft_codec_pack(codec, value, again);
    assert_memory_equal(image, again, codec->words * sizeof *image);
}

static void round_trip(const WeftCodec *codec, const void *value, void *result)
{
    Image image;
    weft_codec_pack(codec, value, image);
    weft_codec_unpack(codec, image, result);
}

TEST(numbers_and_masks_of_any_width_come_back)
{
    for (int round = 0; round < 200; round++) {
        uint64_t numbers[50];
        WeftCode codes[2] = {{0}};
        WeftMaskCode masks[2] = {{{0}}};
        WeftBitWriter out = new_packet();
        for (size_t i = 0; i < COUNT(numbers); i++) {
            numbers[i] =
                i > 3 && random_below(&seed, 2) ? numbers[i - 1 - random_below(&seed, 4)] : random_number();
            weft_number_put(&out, numbers[i]);
            weft_code_put(&codes[0], &out, numbers[i]);
            weft_mask_put(&masks[0], &out, numbers[i], 64);
        }
        WeftBitReader in = reader_of(&out);
        for (size_t i = 0; i < COUNT(numbers); i++) {
            assert_exactly(weft_number_get(&in), numbers[i]);
            assert_exactly(weft_code_get(&codes[1], &in), numbers[i]);
            assert_exactly(weft_mask_get(&masks[1], &in, 64), numbers[i]);
        }
        assert_int_equal(in.at, out.at);
    }
}

TEST(a_writer_stays_within_its_room)
{
    memset(packet, 0xA5, 64);
    WeftBitWriter out = {packet, 20, 0};
    while (weft_bits_size(&out) < 60)
        weft_number_put(&out, random_number());
    for (size_t i = 20; i < 64; i++)
        assert_int_equal(packet[i], 0xA5);
}

static void assert_within_half(double sent, double came, double step)
{
    /* MinGW's isnan warns of a double. */
    bool both_nan = isunordered(sent, sent) && isunordered(came, came);
    if (!(both_nan || sent == came || fabs(sent - came) <= step / 2))
        fail_msg("%.17g came as %.17g, with a step of %g", sent, came, step);
}

TEST(any_float_arrives_within_half_its_step_and_stays_there)
{
    const double special[] = {0,       -0.0,  INFINITY, -INFINITY, NAN,  3.4e38,
                              -3.4e38, 1e-45, 65536,    65535.998, 0.004};
    WeftCodec codec = codec_for("Floats");
    for (size_t i = 0; i < 20000; i++) {
        double number = ldexp((double)random_number(), (int)random_below(&seed, 130) - 70) * (i % 2 ? 1 : -1);
        number = i < COUNT(special) ? special[i] : number;
        float single = (float)number;
        GameFloats sent = {single, single, single, single, i % 7 ? number : number * 1e250, number};
        GameFloats came;
        GameFloats again;
        round_trip(&codec, &sent, &came);
        assert_within_half(sent.fine, came.fine, 1e-9);
        assert_within_half(sent.usual, came.usual, 0.01);
        assert_within_half(sent.coarse, came.coarse, 1e9);
        assert_within_half(sent.wide, came.wide, 0.001);
        assert_memory_equal(&sent.exact, &came.exact, sizeof sent.exact);
        assert_memory_equal(&sent.wide_exact, &came.wide_exact, sizeof sent.wide_exact);
        round_trip(&codec, &came, &again);
        assert_memory_equal(&came, &again, sizeof came);
    }
}

TEST(a_step_holds_for_the_floats_inside_a_field_that_have_none)
{
    WeftCodec codec = codec_for("Nested");
    GameNested came;
    round_trip(&codec, &(GameNested){{{1.3F, 5}, {-1.1F, -7}}, {1.3F, 5}}, &came);
    assert_memory_equal(&came, (&(GameNested){{{1.5F, 4}, {-1, -8}}, {1.3F, 4}}), sizeof came);
    for (uint32_t i = 0; i < codec.leaf_count; i++)
        assert_int_equal(codec.leaves[i].smooth, i < 4);
}

TEST(other_values_are_exact_and_transient_ones_stay_behind)
{
    WeftCodec codec = codec_for("Many");
    GameMany sent;
    GameMany came;
    for (int round = 0; round < 200; round++) {
        memset(&sent, 0, sizeof sent);
        memset(&came, 0, sizeof came);
        sent.letter = (char)random_number();
        scramble(sent.shorts, sizeof sent.shorts, 6);
        scramble(sent.bytes, sizeof sent.bytes, 20);
        sent.whole = (int32_t)random_number();
        sent.count = (uint32_t)random_number();
        sent.big = (int64_t)random_number();
        sent.huge = sent.foe = random_number();
        sent.stacks[1].item = 2;
        strcpy(sent.stacks[1].note, "rusty");
        sent.scratch = 1;
        came.scratch = 2;
        round_trip(&codec, &sent, &came);
        sent.scratch = 2;
        assert_memory_equal(&sent, &came, sizeof came);
    }
    Image image;
    weft_codec_pack(&codec, &sent, image);
    assert_int_equal(codec.entity_count, 1);
    assert_exactly(weft_image_entity(image + codec.entities[0]), sent.foe);
}

TEST(what_follows_a_terminator_is_not_sent)
{
    WeftCodec codec = codec_for("Few");
    GameFew came;
    round_trip(&codec, &(GameFew){.name = "a\0secret"}, &came);
    assert_memory_equal(came.name, (char[9]){"a"}, sizeof came.name);
}

static const char *const values[] = {"Place", "Floats", "Nested", "Few", "Many", "Bag"};

TEST(images_come_back_against_any_baseline)
{
    for (size_t type = 0; type < COUNT(values); type++) {
        WeftCodec sender = codec_for(values[type]);
        WeftCodec receiver = codec_for(values[type]);
        uint64_t value[MOST_WORDS] = {0};
        for (int round = 0; round < 100; round++) {
            Image images[20];
            WeftBaseline from[COUNT(images)];
            WeftBitWriter out = new_packet();
            weft_codec_restart(&sender);
            for (size_t i = 0; i < COUNT(images); i++) {
                scramble(value, sender.value_size, random_below(&seed, 6));
                weft_codec_pack(&sender, value, images[i]);
                from[i] = (WeftBaseline){i && random_below(&seed, 4) ? images[i - 1] : NULL,
                                         i && random_below(&seed, 4) ? images[random_below(&seed, i)] : NULL,
                                         (uint32_t)random_number() >> 14, random_below(&seed, 20)};
                weft_codec_put(&sender, &out, images[i], &from[i]);
            }
            WeftBitReader in = reader_of(&out);
            weft_codec_restart(&receiver);
            for (size_t i = 0; i < COUNT(images); i++) {
                Image came;
                assert_true(weft_codec_get(&receiver, &in, came, &from[i]));
                assert_memory_equal(came, images[i], sender.words * sizeof *came);
            }
            assert_int_equal(in.at, out.at);
        }
    }
}

TEST(any_bits_are_refused_or_make_a_valid_value)
{
    for (size_t type = 0; type < COUNT(values); type++) {
        WeftCodec codec = codec_for(values[type]);
        uint64_t value[MOST_WORDS] = {0};
        int accepted[2] = {0};
        for (int round = 0; round < 2000; round++) {
            Image image;
            const WeftBaseline from = {.last = round % 2 ? codec.blank : NULL};
            scramble(value, codec.value_size, 3);
            weft_codec_pack(&codec, value, image);
            WeftBitWriter out = new_packet();
            weft_codec_restart(&codec);
            weft_codec_put(&codec, &out, image, &from);
            WeftBitReader in = reader_of(&out);
            scramble(packet, in.size, 1);
            weft_codec_restart(&codec);
            bool is_valid = weft_codec_get(&codec, &in, image, &from);
            accepted[is_valid]++;
            if (is_valid)
                assert_is_image(&codec, image);
        }
        assert_true(accepted[false] > 10 && accepted[true] > 10);
    }
}

TEST(a_value_that_its_type_does_not_allow_is_refused)
{
    WeftCodec codec = codec_for("Few");
    /* A bool, an enum, flags, a row and an i8, each one past its last. */
    const uint32_t bad[][2] = {{0, 2}, {1, 3}, {2, 8}, {3, 3}, {5, 128}};
    for (size_t i = 0; i < 2 * COUNT(bad); i++) {
        Image image = {0};
        Image came;
        image[codec.leaves[bad[i / 2][0]].word] = bad[i / 2][1] - (uint32_t)(i % 2);
        WeftBitWriter out = new_packet();
        weft_codec_restart(&codec);
        weft_codec_put(&codec, &out, image, &(WeftBaseline){0});
        WeftBitReader in = reader_of(&out);
        weft_codec_restart(&codec);
        assert_int_equal(weft_codec_get(&codec, &in, came, &(WeftBaseline){0}), i % 2);
    }
}

TEST(steady_movement_takes_a_few_bits)
{
    WeftCodec codec = codec_for("Place");
    WeftBitWriter out = new_packet();
    for (int entity = 0; entity < 1000; entity++) {
        float start = (float)random_below(&seed, 100000) / 100;
        float speed = (float)random_below(&seed, 100000) / 1e5F;
        const float ticks[] = {0, 12, 19};
        Image at[3];
        for (size_t i = 0; i < 3; i++)
            weft_codec_pack(&codec, &(GamePlace){start + speed * ticks[i], -start + ticks[i] / (1 + speed)},
                            at[i]);
        weft_codec_put(&codec, &out, at[2], &(WeftBaseline){at[1], at[0], 7, 12});
    }
    assert_in_range(out.at, 2 * 1000, 5 * 1000);
}

TEST(the_bits_are_the_same_on_every_machine)
{
    WeftCodec few = codec_for("Few");
    WeftCodec floats = codec_for("Floats");
    WeftBitWriter out = new_packet();
    Image image;
    weft_codec_pack(&few, &(GameFew){true, GAME_STANCE_LOW, GAME_GEAR_CAPE, 2, "Ada", -5}, image);
    weft_codec_put(&few, &out, image, &(WeftBaseline){0});
    weft_codec_pack(&floats, &(GameFloats){0.25F, -3.1F, 5e9F, -1, 1e6, 0.1}, image);
    weft_codec_put(&floats, &out, image, &(WeftBaseline){0});
    char text[128] = "";
    for (size_t i = 0; i < weft_bits_size(&out); i++)
        (void)snprintf(text + 2 * i, 3, "%02x", packet[i]);
    assert_string_equal(text, "26183609220b4301a001000008a0463800780100003f001e0080840e804f333333333333f703");
}

static bool read_list(WeftCodec *codec, WeftBitReader in, uint32_t *items, size_t *count,
                      const uint32_t *last, size_t last_count)
{
    weft_codec_restart(codec);
    return weft_codec_get_count(codec, &in, last_count, count) &&
           weft_codec_get_list(codec, &in, items, *count, last, last_count);
}

TEST(an_edited_list_comes_back_for_the_price_of_the_edit)
{
    static uint32_t last[MOST_ITEMS * 4];
    static uint32_t items[MOST_ITEMS * 4];
    static uint32_t came[MOST_ITEMS * 4];
    WeftCodec codec = codec_for("Bag");
    assert_int_equal(codec.words, 4);
    const size_t size = 4 * sizeof *items;
    size_t last_count = 0;
    for (int round = 0; round < 1000; round++) {
        size_t at = random_below(&seed, last_count + 1);
        size_t removed = random_below(&seed, 1 + (round % 200 && last_count - at > 3 ? 3 : last_count - at));
        size_t added = last_count < MOST_ITEMS - 5 ? random_below(&seed, 6) : 0;
        size_t count = last_count - removed + added;
        memcpy(items + 4 * (at + added), last + 4 * (at + removed), (last_count - at - removed) * size);
        for (size_t i = 0; i < added; i++) {
            GameStack stack = {.count = 1};
            scramble(&stack, sizeof stack, 2);
            weft_codec_pack(&codec, &stack, items + 4 * (at + i));
        }
        WeftBitWriter out = new_packet();
        weft_codec_restart(&codec);
        weft_codec_put_list(&codec, &out, items, count, last_count ? last : NULL, last_count);
        assert_in_range(weft_bits_size(&out), 1, 8 + 10 * added);
        size_t came_count = 0;
        assert_true(
            read_list(&codec, reader_of(&out), came, &came_count, last_count ? last : NULL, last_count));
        assert_int_equal(came_count, count);
        assert_memory_equal(came, items, count * size);

        scramble(packet, weft_bits_size(&out), 1);
        bool is_valid = read_list(&codec, reader_of(&out), came, &came_count, last, last_count);
        for (size_t i = 0; is_valid && i < came_count; i++)
            assert_is_image(&codec, came + 4 * i);
        memcpy(last, items, count * size);
        last_count = count;
    }
}

TEST(a_list_cannot_claim_more_than_its_limit_or_its_bits)
{
    WeftCodec bag = codec_for("Bag");
    WeftCodec trail = codec_for("Trail");
    WeftBitWriter out = new_packet();
    weft_number_put(&out, weft_fold(MOST_ITEMS + 1));
    size_t count = 0;
    assert_false(weft_codec_get_count(&bag, &(WeftBitReader){packet, 100, 0}, 0, &count));
    assert_false(weft_codec_get_count(&trail, &(WeftBitReader){packet, 10, 0}, 0, &count));
    assert_true(weft_codec_get_count(&trail, &(WeftBitReader){packet, 100, 0}, 0, &count));
    assert_int_equal(count, MOST_ITEMS + 1);
}

TEST(a_link_keeps_its_target_before_its_data)
{
    WeftCodec codec;
    assert_true(weft_codec_init(&codec, game_world_manager(world), type_named("Place"), true));
    Image image;
    weft_image_set_entity(image, 77);
    weft_codec_pack(&codec, &(GamePlace){1, 2}, image);
    GamePlace came;
    weft_codec_unpack(&codec, image, &came);
    assert_true(codec.words == 4 && weft_image_entity(image + codec.entities[0]) == 77 && came.y == 2);
}

TEST(a_codec_that_lacks_memory_keeps_none)
{
    size_t before = probe.live_bytes;
    WeftCodec codec;
    size_t nth = 0;
    do {
        assert_int_equal(probe.live_bytes, before);
        probe.fail_at = probe.allocations + ++nth;
    } while (!weft_codec_init(&codec, game_world_manager(world), type_named("Many"), false));
    probe.fail_at = 0;
    weft_codec_free(&codec, game_world_manager(world)->memory);
    assert_true(nth > 1 && probe.live_bytes == before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_masks_of_any_width_come_back),
        cmocka_unit_test(a_writer_stays_within_its_room),
        cmocka_unit_test(any_float_arrives_within_half_its_step_and_stays_there),
        cmocka_unit_test(a_step_holds_for_the_floats_inside_a_field_that_have_none),
        cmocka_unit_test(other_values_are_exact_and_transient_ones_stay_behind),
        cmocka_unit_test(what_follows_a_terminator_is_not_sent),
        cmocka_unit_test(images_come_back_against_any_baseline),
        cmocka_unit_test(any_bits_are_refused_or_make_a_valid_value),
        cmocka_unit_test(a_value_that_its_type_does_not_allow_is_refused),
        cmocka_unit_test(steady_movement_takes_a_few_bits),
        cmocka_unit_test(the_bits_are_the_same_on_every_machine),
        cmocka_unit_test(an_edited_list_comes_back_for_the_price_of_the_edit),
        cmocka_unit_test(a_list_cannot_claim_more_than_its_limit_or_its_bits),
        cmocka_unit_test(a_link_keeps_its_target_before_its_data),
        cmocka_unit_test(a_codec_that_lacks_memory_keeps_none),
    };
    return cmocka_run_group_tests(tests, create_world, destroy_world);
}
