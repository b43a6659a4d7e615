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

static void change(QueueView *queue, Line *line, Random *random)
{
    TaskId task = 1 + random_below(random, TASKS);
    if (random_below(random, TASKS / 2) == 0) {
        queue_view_purge(queue);
        drop_where(line, 0, true);
    } else if (random_below(random, 2)) {
        queue_view_remove(queue, task);
        drop_where(line, task, false);
    } else {
        queue_view_cancel(queue, task, false);
        for (int i = 0; i < line->size; i++)
            line->tasks[i].cancelled |= line->tasks[i].task == task;
    }
}

static void assert_same_line(const QueueView *queue, const Line *line)
{
    assert_int_equal(queue_view_size(queue), line->size);
    for (int i = 0; i < line->size; i++) {
        assert_int_equal(queue_view_find(queue, line->tasks[i].task), i);
        assert_int_equal(queue_view_at(queue, i).cancelled, line->tasks[i].cancelled);
    }
}

TEST(a_queue_view_and_its_copies_agree_with_a_plain_list_in_any_order)
{
    Random random = random_seeded(1);
    for (TaskId round = 0; round < ROUNDS; round++) {
        QueueView queue = {0};
        Line line = {0};
        TaskId stride = round % 2 ? 1 : 7;
        for (TaskId i = 0; i < TASKS; i++) {
            TaskId task = 1 + i * stride % TASKS;
            queue_view_push(&queue, task);
            line.tasks[line.size++] = (QueuedTask){.task = task};
            change(&queue, &line, &random);
            if (i % 10 == 0) {
                QueueView copy = queue_view_copy(&queue);
                queue_view_clear(&queue);
                queue = copy;
            }
            assert_same_line(&queue, &line);
        }
        queue_view_clear(&queue);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_view_and_its_copies_agree_with_a_plain_list_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
