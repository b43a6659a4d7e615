// The fold of the task tree: who forked each task, and who ran it.
#include "engine/base/order.h"
#include "engine/view/fold.h"

#include <stdlib.h>

static int compare_node(const void *task, const void *node)
{
    return compare_uint32(task, &((const TreeNode *)node)->task);
}

const TreeNode *stealing_node(const StealingView *stealing, TaskId task)
{
    return bsearch(&task, stealing->tree, (size_t)stealing->tree_size, sizeof(TreeNode),
                   compare_node);
}

// Parents come first, so one pass finds every node whose parent has gone.
static void drop_finished_trees(StealingView *stealing)
{
    int size = stealing->tree_size;
    stealing->tree_size = 0;
    for (int i = 0; i < size; i++) {
        TreeNode node = stealing->tree[i];
        if (node.parent ? stealing_node(stealing, node.parent) != NULL : node.state < NODE_DONE)
            stealing->tree[stealing->tree_size++] = node;
    }
}

// Roots may fill only part of the tree, so that many submissions leave room for children.
static void add_node(StealingView *stealing, TaskId task, TaskId parent_task)
{
    if (!parent_task)
        drop_finished_trees(stealing);
    TreeNode *parent = (TreeNode *)stealing_node(stealing, parent_task);
    bool fits = parent ? parent->depth < VIEW_TREE_DEPTH && stealing->tree_size < VIEW_TREE_NODES
                       : !parent_task && stealing->tree_size < VIEW_TREE_NODES / 4;
    if (fits)
        stealing->tree[stealing->tree_size++] = (TreeNode){
            .task = task, .parent = parent_task, .depth = parent ? parent->depth + 1 : 0};
    else if (parent)
        parent->has_more = true;
}

void view_fold_tree(StealingView *stealing, const Event *event)
{
    if (event->site == SITE_SCRIPT_TASK)
        add_node(stealing, event->task, (TaskId)event->b);
    TreeNode *node = (TreeNode *)stealing_node(stealing, event->task);
    if (!node)
        return;
    if (event->site == SITE_TASK_START) {
        node->runner = event->thread;
        node->state = NODE_RUNNING;
    } else if (event->fate) {
        node->state = event->fate == FATE_COMPLETED ? NODE_DONE : NODE_FAILED;
    } else if (event->site == SITE_FJ_STEAL || event->site == SITE_JOIN_HELP) {
        node->stolen |= event->other && event->result != RESULT_LOST;
    }
}
