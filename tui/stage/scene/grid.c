// The seats of threads that belong to no pool: a column fills, and then the next.
#include "tui/stage/scene/machine.h"

enum { LEAST_CELL = 9, CELL_WITH_BAR = 13, BOX_WIDTH = 12, WIDEST_CELL = 30, LEAST_SEATS = 3 };

// As many as the JVM will have room for, so that none has to move as more come.
static int seats_foreseen(const Machine *machine)
{
    const TraceHeader *header = machine->scene->view->header;
    int count = header->memory.threads - 1; // main
    for (int i = 0; i < header->pool_count; i++)
        count -= header->pools[i].executor == EXECUTOR_THREAD_POOL
                     ? MIN(header->pools[i].core, MAX(count, 0))
                     : 0;
    return MAX(MAX(count, LEAST_SEATS), MAX(machine->pool->largest, machine->seating.workers));
}

static int cells_in(Area area, int width, int height)
{
    return MIN((area.width + 1) / width * (area.height / height), MOST_SEATS);
}

void grid_place_seats(Machine *machine)
{
    Seating *seating = &machine->seating;
    Area inside = area_inset(seating->inside, 1, 0);
    int count = seats_foreseen(machine);
    if (machine->has_floor && inside.height < BOX_ROWS &&
        count > cells_in(inside, CELL_WITH_BAR, 1)) {
        machine->has_floor = false;
        seating->inside.height = ++inside.height;
    }
    count = MIN(count, cells_in(inside, LEAST_CELL, 1));
    if (count == 0 || seating->workers > count)
        return;
    int height = count <= cells_in(inside, BOX_WIDTH, BOX_ROWS) ? BOX_ROWS : 1;
    int rows = MIN(inside.height / height, count), columns = (count + rows - 1) / rows;
    int pitch = MIN((inside.width + 1) / columns, WIDEST_CELL);
    seating->count = count;
    for (int i = 0; i < count; i++)
        seating->seats[i].area =
            area_part(inside, i / rows * pitch, i % rows * height, pitch - 1, height);
}
