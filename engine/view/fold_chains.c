// The fold of the stages that follow one another, and of the thread that runs each.
#include "engine/view/fold.h"

#include <string.h>

static void drop(Chains *chains, int index)
{
    memmove(&chains->links[index], &chains->links[index + 1],
            (size_t)(--chains->count - index) * sizeof(ChainLink));
}

// When the list is full, only a stage that has just been fired displaces an unfinished one.
static void keep(Chains *chains, ChainLink link, bool is_fired)
{
    for (int i = 0; chains->count == VIEW_STAGES && i < VIEW_STAGES; i++)
        if (chains->links[i].fate)
            drop(chains, i);
    if (chains->count == VIEW_STAGES && !is_fired)
        return;
    if (chains->count == VIEW_STAGES)
        drop(chains, VIEW_STAGES - 1);
    int at = chains->count++;
    for (; at > 0 && chains->links[at - 1].task > link.task; at--)
        chains->links[at] = chains->links[at - 1];
    chains->links[at] = link;
}

void fold_chains(const Fold *fold)
{
    const Event *event = fold->event;
    ChainLink link = {.task = event->task, .pool = event->pool, .is_fired = true};
    if (event->kind == FACT_OFFERED) {
        link.source = event->offer.source;
        link.kind = event->offer.stage;
        link.is_fired = !link.source;
        if (link.kind)
            keep(&fold->view->chains, link, false);
        return;
    }
    if (event->kind != FACT_FIRED && event->kind != FACT_STARTED && !event->fate)
        return;
    ChainLink *kept = (ChainLink *)view_chain_link(fold->view, event->task);
    if (!kept && event->kind == FACT_FIRED) {
        link.source = event->stage.source;
        link.kind = event->stage.kind;
        keep(&fold->view->chains, link, true);
    } else if (kept && event->fate) {
        kept->fate = event->fate;
    } else if (kept) {
        kept->is_fired = true;
        kept->runner = event->kind == FACT_STARTED ? event->thread : 0;
    }
}
