// The story of a ThreadLocal.
#include "tui/narration/story_beat.h"

static StoryLine was_read(const Event *event)
{
    if (!event->local.value)
        return event->task ? STORY_TASK_READS_NULL : STORY_THREAD_READS_NULL;
    if (event->local.is_leaked)
        return event->local.is_inherited ? STORY_TASK_READS_OLD_COPY : STORY_TASK_READS_LEFTOVER;
    return event->task ? STORY_TASK_READS : STORY_THREAD_READS;
}

static StoryLine used(const Event *event)
{
    if (event->local.use == LOCAL_READ)
        return was_read(event);
    if (event->local.use == LOCAL_CLEAR)
        return event->task ? STORY_TASK_CLEARS : STORY_THREAD_CLEARS;
    if (event->local.is_virtual)
        return STORY_VIRTUAL_TASK_STORES;
    return event->task ? STORY_TASK_STORES : STORY_THREAD_STORES;
}

StoryLine story_of_local(Beat *beat)
{
    const Event *event = beat->event;
    if (event->kind == FACT_LOCAL)
        return used(event);
    const ThreadView *thread = view_thread(beat->view, event->thread);
    for (int key = 0; event->fate == FATE_COMPLETED && thread && key < LOCAL_LIMIT; key++) {
        if (thread->locals[key].value && thread->locals[key].owner == event->task) {
            beat_add_blank(beat, "key", key);
            beat_add_blank(beat, "value", thread->locals[key].value);
            return STORY_VALUE_STAYS;
        }
    }
    return STORY_NONE;
}
