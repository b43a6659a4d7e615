#include "engine/runtime/scheduler.h"
#include "tests/support/test.h"

enum { MEMBERS = 40, ROUNDS = 20000, DISTINCT_DELAYS = 8 };

typedef struct {
    HeapIndex index;
    HeapEntry entry;
} Member;

// By looking at each. NULL if none is in the heap.
static Member *earliest_of(Member *members)
{
    Member *earliest = NULL;
    for (Member *member = members; member < members + MEMBERS; member++)
        if (member->index && (!earliest || heap_is_before(&member->entry, &earliest->entry)))
            earliest = member;
    return earliest;
}

static void add_or_remove(DeadlineHeap *heap, Member *member, Nanos deadline, uint64_t order)
{
    if (member->index) {
        assert_non_null(heap->entries);
        assert_int_equal(heap_deadline(heap, member->index), member->entry.deadline);
        heap_remove(heap, &member->index);
        assert_int_equal(member->index, 0);
    } else {
        member->entry = (HeapEntry){.deadline = deadline, .order = order};
        heap_add(heap, &member->index, deadline, order);
    }
}

TEST(members_leave_in_order_whatever_is_done_while_the_top_is_vacant)
{
    Runtime *runtime = runtime_new((RuntimeOptions){0});
    runtime_visit(runtime);
    DeadlineHeap heap = {0};
    Member members[MEMBERS] = {0};
    Random random = random_seeded(1);
    Nanos now = 0;
    uint64_t order = 0;
    uint32_t most = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t changes = random_below(&random, round % 1000 < 500 ? 3 : 12); changes;
             changes--)
            add_or_remove(&heap, &members[random_below(&random, MEMBERS)],
                          now + random_below(&random, DISTINCT_DELAYS), order++);
        heap_close_up(&heap);
        most = MAX(most, heap.count);
        Member *earliest = earliest_of(members);
        if (!earliest) {
            assert_null(heap_earliest(&heap));
            continue;
        }
        assert_ptr_equal(heap_earliest(&heap)->member, &earliest->index);
        now = earliest->entry.deadline;
        heap_vacate_top(&heap);
        assert_int_equal(earliest->index, 0);
    }
    assert_true(most > MEMBERS / 2);
    runtime_leave(runtime);
    runtime_free(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_leave_in_order_whatever_is_done_while_the_top_is_vacant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
