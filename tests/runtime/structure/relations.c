/* Links, cascades and cycles. A trace word is a mark, an entity's letter, and its parent's if it has one. */
#include "fixture.h"

static void note(GameWorld *owner, const char *mark, WeftEntity entity)
{
    WeftEntity parent = game_child_of_target(owner, entity);
    probe_note(game_world_user(owner), parent ? "%s%c%c" : "%s%c", mark, name_of(owner, entity),
               name_of(owner, parent));
}

static void note_with_mark(GameWorld *owner, WeftEntity entity, void *mark)
{
    note(owner, mark, entity);
}

static void note_added(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    note(owner, "+", entity);
}

void game_node_on_destroy(GameWorld *world, WeftEntity entity)
{
    note(world, "destroy:", entity);
}

void game_badge_on_detach(GameWorld *world, WeftEntity entity, UNUSED GameBadge *value)
{
    note(world, "detach:", entity);
}

GAME_SYSTEM(Children, it)
{
    NOTE("%c%c", it.name->letter, name_of(it.world, it.child_of));
}

static const GameListener both_ways = {note_added, note_with_mark, "-", 0};
static const GameListener deaths = {NULL, note_with_mark, "", 0};

static WeftEntity child(char letter, WeftEntity parent)
{
    WeftEntity entity = named(letter);
    assert_true(game_child_of_link(world, entity, parent));
    return entity;
}

/* Fills `children` with a, b, c and so on, and returns their parent, p. */
static WeftEntity family_of(WeftEntity *children, size_t count)
{
    WeftEntity parent = named('p');
    for (size_t i = 0; i < count; i++)
        children[i] = child((char)('a' + i), parent);
    return parent;
}

static void assert_children(WeftEntity parent, const char *expected)
{
    char letters[32] = "";
    size_t count = 0;
    GAME_EACH_SOURCE (world, ChildOf, parent, it) {
        assert_int_equal(it.child_of, parent);
        assert_true(count < sizeof letters - 1);
        letters[count++] = name_of(world, it.entity);
    }
    assert_string_equal(letters, expected);
}

TEST(a_source_has_one_target_which_a_new_link_replaces)
{
    WeftEntity p = named('p'), q = named('q'), a = named('a');
    assert_int_equal(game_child_of_target(world, a), WEFT_NO_ENTITY);
    assert_true(game_child_of_link(world, a, p));
    assert_int_equal(game_child_of_target(world, a), p);
    assert_true(game_child_of_link(world, a, q));
    assert_int_equal(game_entity_components(world, a).child_of, q);
    assert_int_equal(game_child_of_count(world), 1);
    assert_children(p, "");
    assert_children(q, "a");
    assert_true(game_child_of_unlink(world, a));
    assert_false(game_child_of_unlink(world, a));
    assert_false(game_child_of_has(world, a));
    assert_int_equal(game_child_of_target(world, a), WEFT_NO_ENTITY);
    assert_children(q, "");
}

TEST(a_dead_or_made_up_handle_fails_silently_and_the_old_link_stays)
{
    WeftEntity p = named('p'), a = child('a', p), dead = named('d');
    game_entity_destroy(world, dead);
    WeftEntity heir = child('h', p);
    child('i', heir);
    const WeftEntity bad[] = {dead, WEFT_NO_ENTITY, 0xFFFFFF, UINT64_MAX};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(game_child_of_link(world, a, bad[i]));
        assert_false(game_child_of_link(world, bad[i], p));
        assert_false(game_child_of_unlink(world, bad[i]));
        assert_int_equal(game_child_of_target(world, bad[i]), WEFT_NO_ENTITY);
        assert_children(bad[i], "");
    }
    assert_children(p, "ah");
}

TEST(sources_are_visited_in_the_order_linked)
{
    WeftEntity c[4], p = family_of(c, 4);
    game_child_of_link(world, c[0], p);
    assert_children(p, "abcd");
    game_child_of_link(world, c[1], c[3]);
    game_child_of_link(world, c[1], p);
    game_child_of_unlink(world, c[0]);
    game_child_of_link(world, c[0], p);
    assert_children(p, "cdba");
}

TEST(families_and_systems_see_a_relation_as_a_component)
{
    WeftEntity p = named('p'), a = child('a', p);
    child('b', a);
    assert_int_equal(game_roots_count(world), 1);
    assert_int_equal(game_roots_first(world), p);
    ENABLE(CHILDREN);
    game_update(world, 0);
    assert_trace(probe, "ap ba");
    game_child_of_unlink(world, a);
    assert_true(game_roots_has(world, a));
    GAME_EACH (world, ChildOf, it) {
        probe_note(&probe, "%c%c", name_of(world, it.entity), name_of(world, it.child_of));
    }
    assert_trace(probe, "ba");
}

TEST(listeners_hear_of_linking_and_unlinking_but_not_of_a_new_target)
{
    WeftEntity p = named('p'), q = named('q'), a = named('a');
    game_child_of_listen(world, &both_ways);
    game_child_of_link(world, a, p);
    game_child_of_link(world, a, q);
    game_child_of_unlink(world, a);
    assert_trace(probe, "+ap -aq");
}

TEST(destroying_a_root_kills_each_node_once_children_first_and_spares_a_detached_child)
{
    WeftEntity root = named('r'), a = child('a', root), b = child('b', root);
    child('x', a);
    WeftEntity detached = child('y', a);
    child('z', b);
    WeftEntity below_detached = child('w', detached);
    game_child_of_unlink(world, detached);
    game_entity_listen(world, &deaths);
    assert_true(game_entity_destroy(world, root));
    assert_trace(probe, "xa ar zb br r");
    assert_int_equal(game_entity_count(world), 2);
    assert_int_equal(game_child_of_target(world, below_detached), detached);
}

TEST(destroying_a_child_takes_it_off_its_parents_list)
{
    WeftEntity c[5], p = family_of(c, 5);
    game_entity_destroy(world, c[2]);
    game_entity_destroy(world, c[0]);
    game_entity_destroy(world, c[4]);
    child('f', p);
    assert_children(p, "bdf");
}

TEST(on_destroy_and_detach_hooks_come_children_first_and_can_read_the_parent)
{
    WeftEntity nodes[3];
    for (int i = 0; i < 3; i++) {
        nodes[i] = game_node_spawn(world, &(GameNode){.name = {(char)('a' + i)}});
        assert_true(i == 0 || game_child_of_link(world, nodes[i], nodes[i - 1]));
    }
    game_entity_destroy(world, nodes[0]);
    assert_trace(probe, "destroy:cb destroy:ba destroy:a detach:cb detach:ba detach:a");
}

TEST(clearing_the_world_kills_children_first_whichever_was_created_first)
{
    WeftEntity early = named('e'), p = named('p');
    game_child_of_link(world, early, p);
    child('l', p);
    game_entity_listen(world, &deaths);
    game_world_clear(world);
    assert_trace(probe, "ep lp p");
    assert_int_equal(game_child_of_count(world), 0);
}

TEST(an_unlinking_relation_lets_sources_live_and_never_dangles)
{
    WeftEntity idol = named('i'), a = named('a'), b = named('b');
    game_likes_link(world, a, idol);
    game_likes_link(world, b, idol);
    game_likes_listen(world, &both_ways);
    game_entity_destroy(world, idol);
    assert_trace(probe, "-a -b");
    WeftEntity heir = named('h');
    assert_int_equal(game_entity_count(world), 3);
    assert_int_equal(game_likes_target(world, a), WEFT_NO_ENTITY);
    GAME_EACH_SOURCE (world, Likes, heir, it) {
        fail();
    }
}

TEST(a_cascade_unlinks_outsiders_both_ways)
{
    WeftEntity p = named('p'), a = child('a', p), fan = named('f'), idol = named('i');
    game_likes_link(world, fan, a);
    game_likes_link(world, a, idol);
    game_likes_link(world, p, a);
    game_entity_destroy(world, p);
    assert_int_equal(game_entity_count(world), 2);
    assert_int_equal(game_likes_count(world), 0);
    GAME_EACH_SOURCE (world, Likes, idol, it) {
        fail();
    }
}

TEST(a_cycle_is_refused_where_a_relation_destroys_and_the_old_link_stays)
{
    WeftEntity root = named('r'), a = child('a', root), b = child('b', a), c = child('c', b);
    const WeftEntity below[] = {a, b, c};
    for (size_t i = 0; i < COUNT(below); i++) {
        assert_false(game_child_of_link(world, a, below[i]));
        assert_one_error(probe, WEFT_ERROR_CYCLE, "ChildOf");
    }
    assert_children(root, "a");
    assert_true(game_child_of_link(world, c, root));
    assert_true(game_child_of_link(world, a, c));
}

TEST(in_any_forest_a_link_is_refused_exactly_if_the_target_is_below_the_source)
{
    WeftEntity all[24];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(all); i++)
        all[i] = named('n');
    for (int trial = 0; trial < 5000; trial++) {
        WeftEntity source = all[random_below(&seed, COUNT(all))];
        WeftEntity target = all[random_below(&seed, COUNT(all))];
        WeftEntity above = target;
        while (above && above != source)
            above = game_child_of_target(world, above);
        assert_int_equal(game_child_of_link(world, source, target), !above);
        if (above)
            assert_one_error(probe, WEFT_ERROR_CYCLE, "ChildOf");
    }
}

TEST(a_cycle_is_refused_where_a_system_orders_by_the_relation)
{
    WeftEntity a = named('a'), b = named('b');
    assert_true(game_follows_link(world, a, b));
    assert_false(game_follows_link(world, b, a));
    assert_one_error(probe, WEFT_ERROR_CYCLE, "Follows");
}

TEST(any_other_relation_allows_cycles)
{
    WeftEntity a = named('a'), b = named('b'), vain = named('v');
    assert_true(game_likes_link(world, a, b));
    assert_true(game_likes_link(world, b, a));
    assert_true(game_likes_link(world, vain, vain));
    game_entity_destroy(world, a);
    game_entity_destroy(world, vain);
    assert_int_equal(game_name_first(world), b);
    assert_int_equal(game_likes_count(world), 0);
}

TEST(a_cycle_through_two_destroying_relations_dies_once_from_any_member)
{
    const char *const expected[] = {"cb ba a", "a cb ba", "ba a cb"};
    game_entity_listen(world, &deaths);
    for (size_t first = 0; first < 3; first++) {
        WeftEntity ring[3] = {named('a')};
        ring[1] = child('b', ring[0]);
        ring[2] = child('c', ring[1]);
        assert_true(game_owned_by_link(world, ring[0], ring[2]));
        game_entity_destroy(world, ring[first]);
        assert_trace(probe, expected[first]);
        assert_int_equal(game_entity_count(world), 0);
    }
}

TEST(an_entity_doomed_twice_dies_once_and_before_both_its_targets)
{
    WeftEntity p = named('p'), a = child('a', p), b = child('b', p), shared = child('s', b);
    game_owned_by_link(world, shared, a);
    game_entity_listen(world, &deaths);
    game_entity_destroy(world, p);
    assert_trace(probe, "sb ap bp p");
}

static void try_to_cling(GameWorld *owner, WeftEntity dying, void *survivor)
{
    assert_false(game_child_of_link(owner, dying, *(WeftEntity *)survivor));
    assert_false(game_child_of_link(owner, *(WeftEntity *)survivor, dying));
    assert_false(game_child_of_unlink(owner, dying));
    assert_false(game_entity_destroy(owner, game_child_of_target(owner, dying)));
    assert_children(dying, "");
    note(owner, "", dying);
}

TEST(the_dying_can_be_neither_linked_nor_unlinked)
{
    WeftEntity survivor = named('s'), c[2], p = family_of(c, 2);
    WeftListenerId id =
        game_entity_listen(world, &(GameListener){.removed = try_to_cling, .user = &survivor});
    game_entity_destroy(world, p);
    game_listener_remove(world, id);
    assert_trace(probe, "ap bp p");
    assert_int_equal(game_child_of_count(world), 0);
}

static void adopt(GameWorld *owner, WeftEntity orphan, void *guardian)
{
    game_likes_link(owner, orphan, *(WeftEntity *)guardian);
}

TEST(a_listener_may_link_again_a_source_whose_target_died)
{
    WeftEntity guardian = named('g'), idol = named('i'), a = named('a');
    game_likes_link(world, a, idol);
    game_likes_listen(world, &(GameListener){.removed = adopt, .user = &guardian});
    game_entity_destroy(world, idol);
    assert_int_equal(game_likes_target(world, a), guardian);
    GAME_EACH_SOURCE (world, Likes, guardian, it) {
        note(world, "", it.entity);
    }
    assert_trace(probe, "a");
}

static void destroy_the_parent(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    game_entity_destroy(owner, game_child_of_target(owner, entity));
}

TEST(linking_returns_false_if_a_listener_undid_it)
{
    WeftEntity p = named('p'), a = named('a');
    game_child_of_listen(world, &(GameListener){.added = destroy_the_parent});
    assert_false(game_child_of_link(world, a, p));
    assert_int_equal(game_entity_count(world), 0);
}

/* Every set of five children is destroyed, moved or linked anew at every visit. */
TEST(a_source_loop_visits_exactly_those_still_linked_from_before_it_began)
{
    for (unsigned trial = 0; trial < 3 * 5 * 32; trial++) {
        unsigned change = trial % 3, moment = trial / 3 % 5, chosen = trial / 15, visits = 0;
        WeftEntity c[5], p = family_of(c, 5), q = named('q');
        Probe expected = {0};
        for (unsigned i = 0; i < 5; i++) {
            if (i <= moment || !(chosen >> i & 1))
                probe_note(&expected, "%c", 'a' + i);
        }
        GAME_EACH_SOURCE (world, ChildOf, p, it) {
            probe_note(&probe, "%c", name_of(world, it.entity));
            for (unsigned i = 0; i < 5 && visits == moment; i++) {
                if (!(chosen >> i & 1))
                    continue;
                assert_true(change ? game_child_of_link(world, c[i], q) : game_entity_destroy(world, c[i]));
                assert_true(game_child_of_link(world, change == 2 ? c[i] : named('n'), p));
            }
            visits++;
        }
        assert_trace(probe, expected.trace);
        game_world_clear(world);
    }
}

TEST(a_source_loop_ends_when_its_target_dies)
{
    WeftEntity c[3], p = family_of(c, 3);
    GAME_EACH_SOURCE (world, ChildOf, p, it) {
        note(world, "", it.entity);
        game_entity_destroy(world, p);
        family_of(c, 3);
    }
    assert_trace(probe, "ap");
}

TEST(source_loops_nest_and_break)
{
    WeftEntity c[3], p = family_of(c, 3);
    child('x', c[0]);
    child('y', c[0]);
    child('z', c[2]);
    GAME_EACH_SOURCE (world, ChildOf, p, it) {
        GAME_EACH_SOURCE (world, ChildOf, it.entity, inner) {
            note(world, "", inner.entity);
            break;
        }
    }
    assert_trace(probe, "xa zc");
}

TEST(a_full_world_links_every_entity_by_every_relation)
{
    WeftEntity all[512];
    uint64_t seed = 1;
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < COUNT(all); i++)
            all[i] = named('n');
        for (size_t i = 1; i < COUNT(all); i++) {
            assert_true(game_child_of_link(world, all[i], all[i - 1]));
            assert_true(game_owned_by_link(world, all[i], all[random_below(&seed, i)]));
            assert_true(game_follows_link(world, all[i - 1], all[i]));
            assert_true(game_likes_link(world, all[i], all[random_below(&seed, COUNT(all))]));
        }
        probe.refuse_all = true;
        game_entity_destroy(world, all[0]);
        assert_int_equal(game_entity_count(world), 0);
        probe.refuse_all = false;
    }
    assert_int_equal(probe.refusals, 0);
}

int test_relations(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(a_source_has_one_target_which_a_new_link_replaces),
        IN_BOTH(a_dead_or_made_up_handle_fails_silently_and_the_old_link_stays),
        IN_BOTH(sources_are_visited_in_the_order_linked),
        IN_BOTH(families_and_systems_see_a_relation_as_a_component),
        IN_BOTH(listeners_hear_of_linking_and_unlinking_but_not_of_a_new_target),
        IN_BOTH(destroying_a_root_kills_each_node_once_children_first_and_spares_a_detached_child),
        IN_BOTH(destroying_a_child_takes_it_off_its_parents_list),
        IN_BOTH(on_destroy_and_detach_hooks_come_children_first_and_can_read_the_parent),
        IN_BOTH(clearing_the_world_kills_children_first_whichever_was_created_first),
        IN_BOTH(an_unlinking_relation_lets_sources_live_and_never_dangles),
        IN_BOTH(a_cascade_unlinks_outsiders_both_ways),
        IN_BOTH(a_cycle_is_refused_where_a_relation_destroys_and_the_old_link_stays),
        IN_BOTH(in_any_forest_a_link_is_refused_exactly_if_the_target_is_below_the_source),
        IN_BOTH(a_cycle_is_refused_where_a_system_orders_by_the_relation),
        IN_BOTH(any_other_relation_allows_cycles),
        IN_BOTH(a_cycle_through_two_destroying_relations_dies_once_from_any_member),
        IN_BOTH(an_entity_doomed_twice_dies_once_and_before_both_its_targets),
        IN_BOTH(the_dying_can_be_neither_linked_nor_unlinked),
        IN_BOTH(a_listener_may_link_again_a_source_whose_target_died),
        IN_BOTH(linking_returns_false_if_a_listener_undid_it),
        IN_BOTH(a_source_loop_visits_exactly_those_still_linked_from_before_it_began),
        IN_BOTH(a_source_loop_ends_when_its_target_dies),
        IN_BOTH(source_loops_nest_and_break),
        IN_BOTH(a_full_world_links_every_entity_by_every_relation),
    };
    return cmocka_run_group_tests_name("relations", tests, NULL, NULL);
}
