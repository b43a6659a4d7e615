#include "engine/base/random.h"
#include "engine/view/queue_view.h"
#include "tests/support/test.h"

enum { TASKS = 300, ROUNDS = 60 };

// The same line, kept in the plainest way.
typedef struct {
    QueuedTask tasks[TASKS];
    int size;
} Line;

static void drop_where(Line *line, TaskId task, bool cancelled)
{
    int kept = 0;
    for (int i = 0; i < line->size; i++)
        if (line->tasks[i].task != task && !(cancelled && line->tasks[i].cancelled))
            line->tasks[kept++] = line->tasks[i];
    line->size = kept;
}

static void change(QueueView *deque, Line *line, Random *random)
{
    TaskId task = 1 + random_below(random, TASKS);
    if (random_below(random, TASKS / 2) == 0) {
        queue_view_purge(deque);
        drop_where(line, 0, true);
    } else if (random_below(random, 2)) {
        queue_view_remove(deque, task);
        drop_where(line, task, false);
    } else {
        queue_view_cancel(deque, task, false);
        for (int i = 0; i < line->size; i++)
            line->tasks[i].cancelled |= line->tasks[i].task == task;
    }
}

static void assert_same_line(const QueueView *deque, const Line *line)
{
    assert_int_equal(queue_view_size(deque), line->size);
    for (int i = 0; i < line->size; i++) {
        assert_int_equal(queue_view_find(deque, line->tasks[i].task), i);
        assert_int_equal(queue_view_at(deque, i).cancelled, line->tasks[i].cancelled);
    }
}

TEST(a_deque_and_its_copies_agree_with_a_plain_list_in_any_order)
{
    Random random = random_seeded(1);
    for (TaskId round = 0; round < ROUNDS; round++) {
        QueueView deque = {0};
        Line line = {0};
        TaskId stride = round % 2 ? 1 : 7;
        for (TaskId i = 0; i < TASKS; i++) {
            TaskId task = 1 + i * stride % TASKS;
            queue_view_push(&deque, task);
            line.tasks[line.size++] = (QueuedTask){.task = task};
            change(&deque, &line, &random);
            if (i % 10 == 0) {
                QueueView copy = queue_view_copy(&deque);
                queue_view_clear(&deque);
                deque = copy;
            }
            assert_same_line(&deque, &line);
        }
        queue_view_clear(&deque);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deque_and_its_copies_agree_with_a_plain_list_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
