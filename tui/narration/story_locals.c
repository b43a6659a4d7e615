// The story of a ThreadLocal.
#include "tui/narration/story_beat.h"
#include "tui/text/i18n.h"

static const char *read_text(const Event *event)
{
    if (!event->local.value)
        return event->task ? N_("{task} reads {key:local} and gets null: its thread has no value.")
                           : N_("{thread} reads {key:local} and gets null: it has no value.");
    if (event->local.is_leaked)
        return event->local.is_inherited
                   ? N_("A leak: {task} reads {key:local}={value:text}, an old copy that its "
                        "thread inherited.")
                   : N_("A leak: {task} reads {key:local}={value:text}, which {owner:task} left on "
                        "{thread}.");
    return event->task ? N_("{task} reads {key:local}={value:text} from its thread.")
                       : N_("{thread} reads {key:local}={value:text}.");
}

static const char *used(const Event *event)
{
    if (event->local.use == LOCAL_READ)
        return read_text(event);
    if (event->local.use == LOCAL_CLEAR)
        return event->task ? N_("{task} clears {key:local}, so its thread has no value to pass on.")
                           : N_("{thread} clears its {key:local}.");
    if (event->local.is_virtual)
        return N_("{task} stores {key:local}={value:text} on its own virtual thread.");
    return event->task
               ? N_("{task} stores {key:local}={value:text}. It is kept on the thread, {thread}.")
               : N_("{thread} stores {key:local}={value:text}, on its own thread.");
}

const char *story_of_local(Beat *beat)
{
    const Event *event = beat->event;
    if (event->kind == FACT_LOCAL)
        return used(event);
    const ThreadView *thread = view_thread(beat->view, event->thread);
    for (int key = 0; event->fate == FATE_COMPLETED && thread && key < LOCAL_LIMIT; key++) {
        if (thread->locals[key].value && thread->locals[key].owner == event->task) {
            beat_add_blank(beat, "key", key);
            beat_add_blank(beat, "value", thread->locals[key].value);
            return N_("{task} is finished, but {key:local}={value:text} stays on {thread}.");
        }
    }
    return NULL;
}
