// The fold of the task tree: who forked each task, and who ran it.
#include "engine/base/order.h"
#include "engine/view/fold.h"

#include <stdlib.h>

static int compare_node(const void *task, const void *node)
{
    return compare_uint32(task, &((const TreeNode *)node)->task);
}

const TreeNode *tree_node(const ForkJoinView *fork_join, TaskId task)
{
    return bsearch(&task, fork_join->tree, (size_t)fork_join->tree_size, sizeof(TreeNode),
                   compare_node);
}

// Parents come first, so one pass finds every node whose parent has gone.
static void drop_finished_trees(ForkJoinView *fork_join)
{
    int size = fork_join->tree_size;
    fork_join->tree_size = 0;
    for (int i = 0; i < size; i++) {
        TreeNode node = fork_join->tree[i];
        if (node.parent ? tree_node(fork_join, node.parent) != NULL : node.state < NODE_DONE)
            fork_join->tree[fork_join->tree_size++] = node;
    }
}

// Roots may fill only part of the tree, so that many submissions leave room for children.
static void add_node(ForkJoinView *fork_join, TaskId task, TaskId parent_task)
{
    if (!parent_task)
        drop_finished_trees(fork_join);
    TreeNode *parent = (TreeNode *)tree_node(fork_join, parent_task);
    bool fits = parent ? parent->depth < VIEW_TREE_DEPTH && fork_join->tree_size < VIEW_TREE_NODES
                       : !parent_task && fork_join->tree_size < VIEW_TREE_NODES / 4;
    if (fits)
        fork_join->tree[fork_join->tree_size++] = (TreeNode){
            .task = task, .parent = parent_task, .depth = parent ? parent->depth + 1 : 0};
    else if (parent)
        parent->has_more = true;
}

static void fold_tree(ForkJoinView *fork_join, const Event *event)
{
    if (event->kind == FACT_OFFERED)
        add_node(fork_join, event->task, event->offer.parent);
    TreeNode *node = (TreeNode *)tree_node(fork_join, event->task);
    if (!node)
        return;
    if (event->kind == FACT_STARTED) {
        node->runner = event->thread;
        node->state = NODE_RUNNING;
    } else if (event->fate) {
        node->state = event->fate == FATE_COMPLETED ? NODE_DONE : NODE_FAILED;
    } else if (event_is_steal(event)) {
        node->stolen |= event->other != 0;
    }
}

void fold_fork_join(const Fold *fold)
{
    ForkJoinView *fork_join = fold->pool->own_part;
    if (fold->event->kind == FACT_SKIPPED && !fold->thread->task_running)
        fold->thread->task = 0;
    fold_tree(fork_join, fold->event);
    fold_stealing(fold, &fork_join->steals);
}
