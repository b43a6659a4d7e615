// GLib passes these callbacks one argument more than they take, on which WebAssembly traps. The
// linker sends the calls here instead.
#include <glib.h>

void __wrap_g_array_sort(GArray *array, GCompareFunc compare);
void __wrap_g_ptr_array_sort(GPtrArray *array, GCompareFunc compare);
void __wrap_g_list_free_full(GList *list, GDestroyNotify destroy);
void __wrap_g_slist_free_full(GSList *list, GDestroyNotify destroy);

static int compare_by(const void *a, const void *b, void *compare)
{
    return (*(GCompareFunc *)compare)(a, b);
}

static void destroy_by(void *item, void *destroy)
{
    (*(GDestroyNotify *)destroy)(item);
}

void __wrap_g_array_sort(GArray *array, GCompareFunc compare)
{
    g_array_sort_with_data(array, compare_by, &compare);
}

void __wrap_g_ptr_array_sort(GPtrArray *array, GCompareFunc compare)
{
    g_ptr_array_sort_with_data(array, compare_by, &compare);
}

void __wrap_g_list_free_full(GList *list, GDestroyNotify destroy)
{
    g_list_foreach(list, destroy_by, &destroy);
    g_list_free(list);
}

void __wrap_g_slist_free_full(GSList *list, GDestroyNotify destroy)
{
    g_slist_foreach(list, destroy_by, &destroy);
    g_slist_free(list);
}
