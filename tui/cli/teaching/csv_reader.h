// Rows of a table as a spreadsheet saves it: with commas, semicolons or tabs between the cells.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

typedef struct {
    const char *text, *at;
    char separator;
} CsvReader;

// Starts at the header, which is the first row to name this column, and shows the separator.
CsvReader csv_reader_start(const char *text, const char *column);

// The next row's cells, without the spaces around them. NULL at the end, or with a problem. Free
// the array with g_ptr_array_unref.
GPtrArray *csv_read_row(CsvReader *reader, Problem *problem);
