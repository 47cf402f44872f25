#include "modules/replication/records.h"

#include "modules/links/any_link.h"

enum { RECORD_KIND_BITS = 2, FURTHEST_GUESS = 120 };

static void restart_run(WeftParts *parts)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        if (parts->all[i].kind != WEFT_PART_TAG)
            weft_codec_restart(&parts->all[i].codec);
    }
    for (uint32_t i = 0; i < parts->group_count; i++)
        memset(&parts->groups[i].code, 0, sizeof parts->groups[i].code);
    memset(&parts->gaps, 0, sizeof parts->gaps);
    parts->ages = parts->types = parts->generations = parts->gaps;
    parts->next_number = 0;
}

size_t weft_run_begin(WeftParts *parts, WeftBitWriter *out)
{
    restart_run(parts);
    weft_bits_put(out, 0, (8 - out->at % 8) % 8);
    weft_bits_put(out, 0, 16);
    return out->at / 8 - 2;
}

void weft_run_end(WeftBitWriter *out, size_t position, uint32_t count)
{
    if (!count)
        out->at = position * 8;
    else if (position + 2 <= out->room)
        weft_little_put(out->bytes + position, count, 2);
}

uint32_t weft_run_get(WeftParts *parts, WeftBitReader *in)
{
    const unsigned char *count = weft_bits_take(in, 2);
    restart_run(parts);
    return count ? (uint32_t)weft_little_get(count, 2) : 0;
}

/* The two states of a base. Its speed says nothing of a time that is much further off than it was measured
 * over. */
typedef struct BaseReader {
    WeftPartReader last;
    WeftPartReader earlier;
} BaseReader;

WEFT_INLINE BaseReader base_reader(const WeftParts *parts, const WeftStateVersion *base, uint32_t age)
{
    bool has_speed = base->earlier && age <= FURTHEST_GUESS && age / 4 < base->apart;
    return (BaseReader){weft_part_reader(parts, base->state ? base->state : parts->empty),
                        weft_part_reader(parts, has_speed ? base->earlier : parts->empty)};
}

WEFT_INLINE WeftBaseline base_read(BaseReader *reader, const WeftPart *part, uint32_t group, uint32_t bit,
                                   uint32_t age, uint32_t apart)
{
    const uint32_t *last = weft_part_read(&reader->last, part, group, bit);
    const uint32_t *earlier = weft_part_read(&reader->earlier, part, group, bit);
    return (WeftBaseline){last, last ? earlier : NULL, age, apart};
}

/* Gives the groups their masks, and lists the parts that have bits to be put. Returns the list's end. */
WEFT_INLINE WeftDuePart *find_changes(WeftParts *parts, const WeftState *state, const WeftStateVersion *base,
                                      uint32_t age)
{
    WeftDuePart *due = parts->due;
    WeftPartReader now = weft_part_reader(parts, state);
    BaseReader before = base_reader(parts, base, age);
    for (uint32_t group = 0; group < parts->group_count; group++) {
        uint32_t changed = 0;
        for (uint32_t left = now.masks[group] | before.last.masks[group] | before.earlier.masks[group]; left;
             left &= left - 1) {
            uint32_t bit = weft_lowest_bit(left);
            uint32_t index = group * WEFT_GROUP_PARTS + bit;
            const WeftPart *part = &parts->all[index];
            const uint32_t *image = weft_part_read(&now, part, group, bit);
            *due = (WeftDuePart){image, base_read(&before, part, group, bit, age, base->apart), index, 0};
            bool differs = weft_part_differs(part, image, due->baseline.last);
            changed |= (uint32_t)differs << bit;
            due += differs & (image != NULL) & (part->kind != WEFT_PART_TAG);
        }
        parts->groups[group].toggled = now.masks[group] ^ before.last.masks[group];
        parts->groups[group].changed = changed & ~parts->groups[group].toggled;
    }
    return due;
}

static void put_record_head(WeftParts *parts, WeftBitWriter *out, WeftRecordHead record, uint32_t type)
{
    weft_code_put(&parts->gaps, out, record.number - parts->next_number);
    parts->next_number = record.number + 1;
    for (WeftPartGroup *group = parts->groups; group < parts->groups + parts->group_count; group++) {
        uint64_t masks = group->changed | (uint64_t)group->toggled << group->size;
        weft_mask_put(&group->code, out, masks << RECORD_KIND_BITS | record.kind,
                      2 * group->size + RECORD_KIND_BITS);
    }
    if (record.kind == WEFT_RECORD_AGED)
        weft_code_put(&parts->ages, out, record.age);
    if (record.kind == WEFT_RECORD_WHOLE) {
        weft_code_put(&parts->types, out, type);
        weft_code_put(&parts->generations, out, record.generation - 1);
    }
}

void weft_record_put(WeftParts *parts, WeftBitWriter *out, WeftRecordHead record, const WeftState *state,
                     const WeftStateVersion *base, uint64_t *bits_by_part)
{
    static const WeftStateVersion nothing = {.state = NULL};
    WeftDuePart *end = find_changes(parts, state ? state : parts->empty, state ? base : &nothing, record.age);
    parts->due_count = (uint32_t)(end - parts->due);
    put_record_head(parts, out, record, state ? state->words[0] : 0);
    for (WeftDuePart *due = parts->due; due < end; due++) {
        WeftPart *part = &parts->all[due->index];
        const uint32_t *last = due->baseline.last;
        size_t start = out->at;
        if (weft_part_is_counted(part))
            weft_codec_put_list(&part->codec, out, due->image + 1, *due->image, last ? last + 1 : NULL,
                                last ? *last : 0);
        else
            weft_codec_put(&part->codec, out, due->image, &due->baseline);
        due->bits = out->at - start;
        bits_by_part[due->index] += due->bits;
    }
}

void weft_record_uncount(const WeftParts *parts, uint64_t *bits_by_part)
{
    for (const WeftDuePart *due = parts->due; due < parts->due + parts->due_count; due++)
        bits_by_part[due->index] -= due->bits;
}

bool weft_record_get(WeftParts *parts, WeftBitReader *in, WeftRecordHead *record)
{
    uint64_t gap = weft_code_get(&parts->gaps, in);
    if (gap >= WEFT_MAX_SLOTS - parts->next_number)
        return false;
    *record = (WeftRecordHead){.number = parts->next_number + (uint32_t)gap};
    parts->next_number = record->number + 1;
    for (WeftPartGroup *group = parts->groups; group < parts->groups + parts->group_count; group++) {
        uint64_t word = weft_mask_get(&group->code, in, 2 * group->size + RECORD_KIND_BITS);
        uint32_t all = (1U << group->size) - 1;
        record->kind = (WeftRecordKind)(word & ((1U << RECORD_KIND_BITS) - 1));
        group->changed = (uint32_t)(word >> RECORD_KIND_BITS) & all;
        group->toggled = (uint32_t)(word >> (RECORD_KIND_BITS + group->size)) & all;
    }
    if (record->kind == WEFT_RECORD_AGED)
        record->age = (uint32_t)weft_code_get(&parts->ages, in);
    if (record->kind == WEFT_RECORD_WHOLE) {
        parts->scratch[0] = (uint32_t)weft_code_get(&parts->types, in);
        record->generation = (uint32_t)weft_code_get(&parts->generations, in) + 1;
    }
    return !weft_bits_overran(in);
}

/* Adds one part's images to the scratch words. */
static bool get_part(WeftParts *parts, WeftBitReader *in, WeftPart *part, const WeftBaseline *baseline,
                     const WeftSchema *schema, size_t *size)
{
    size_t start = *size;
    if (!weft_part_is_counted(part)) {
        *size += part->codec.words;
        return part->kind == WEFT_PART_TAG ||
               (WEFT_PARTS_GROW(parts, parts->scratch, *size) &&
                weft_codec_get(&part->codec, in, parts->scratch + start, baseline));
    }
    size_t last_count = baseline->last ? *baseline->last : 0;
    size_t count;
    bool has_one_target = part->kind == WEFT_PART_LINKS && !weft_has_many_targets(schema, part->column);
    if (!weft_codec_get_count(&part->codec, in, last_count, &count) || (has_one_target && count > 1) ||
        (uint64_t)count * (part->codec.words + 1) + start > INT32_MAX / 8)
        return false;
    *size += 1 + count * part->codec.words;
    if (!WEFT_PARTS_GROW(parts, parts->scratch, *size))
        return false;
    parts->scratch[start] = (uint32_t)count;
    return weft_codec_get_list(&part->codec, in, parts->scratch + start + 1, count,
                               baseline->last ? baseline->last + 1 : NULL, last_count);
}

static bool keep_part(WeftParts *parts, const WeftPart *part, const uint32_t *last, size_t *size)
{
    size_t words = weft_part_words(part, last);
    if (!WEFT_PARTS_GROW(parts, parts->scratch, *size + words))
        return false;
    memcpy(parts->scratch + *size, last, words * sizeof *last);
    *size += words;
    return true;
}

static bool ghost_may_hold(const WeftParts *parts, uint32_t number, uint32_t index)
{
    return number < weft_singleton_ghosts(parts) ? index == parts->first_singleton + number
                                                 : index < parts->first_singleton;
}

WeftState *weft_record_get_state(WeftParts *parts, WeftBitReader *in, WeftRecordHead record,
                                 const WeftStateVersion *base, const WeftSchema *schema)
{
    BaseReader before = base_reader(parts, base, record.age);
    size_t size = 1 + parts->group_count;
    if (base->state)
        parts->scratch[0] = base->state->words[0];
    if (parts->scratch[0] >= schema->type_count)
        return NULL;
    for (uint32_t group = 0; group < parts->group_count; group++) {
        uint32_t held = before.last.masks[group] ^ parts->groups[group].toggled;
        uint32_t due = parts->groups[group].changed | parts->groups[group].toggled;
        parts->scratch[1 + group] = held;
        for (uint32_t left = held | before.last.masks[group] | before.earlier.masks[group]; left;
             left &= left - 1) {
            uint32_t bit = weft_lowest_bit(left);
            uint32_t index = group * WEFT_GROUP_PARTS + bit;
            WeftPart *part = &parts->all[index];
            WeftBaseline baseline = base_read(&before, part, group, bit, record.age, base->apart);
            if (!(held >> bit & 1))
                continue;
            bool kept = baseline.last && !(due >> bit & 1);
            if (!ghost_may_hold(parts, record.number, index) ||
                !(kept ? keep_part(parts, part, baseline.last, &size)
                       : get_part(parts, in, part, &baseline, schema, &size)))
                return NULL;
        }
    }
    return weft_bits_overran(in) ? NULL : weft_state_make(parts, size);
}
