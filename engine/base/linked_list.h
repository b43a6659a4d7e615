// A doubly linked list whose links live inside its members. The caller provides the locking.
#pragma once

#include <stddef.h>

typedef struct ListNode {
    struct ListNode *previous, *next;
    struct LinkedList *list; // NULL when it is in none
} ListNode;

typedef struct LinkedList {
    ListNode *head, *tail;
    int length;
} LinkedList;

static inline void linked_list_insert(LinkedList *list, ListNode *node, ListNode *previous,
                                      ListNode *next)
{
    *node = (ListNode){.previous = previous, .next = next, .list = list};
    *(previous ? &previous->next : &list->head) = node;
    *(next ? &next->previous : &list->tail) = node;
    list->length++;
}

static inline void linked_list_append(LinkedList *list, ListNode *node)
{
    linked_list_insert(list, node, list->tail, NULL);
}

static inline void linked_list_prepend(LinkedList *list, ListNode *node)
{
    linked_list_insert(list, node, NULL, list->head);
}

// Does nothing to a node that is in no list.
static inline void linked_list_remove(ListNode *node)
{
    LinkedList *list = node->list;
    if (!list)
        return;
    *(node->previous ? &node->previous->next : &list->head) = node->next;
    *(node->next ? &node->next->previous : &list->tail) = node->previous;
    list->length--;
    node->list = NULL;
}

#define CONTAINER_OF(pointer, Type, field) \
    ((Type *)(void *)((char *)(pointer)-offsetof(Type, field)))
