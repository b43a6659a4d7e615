// Rows of a table as a spreadsheet saves it: with commas, semicolons or tabs between the cells.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

typedef struct {
    const char *text, *at;
    char separator;
} CsvReader;

// The first row shows which separator the text has.
CsvReader csv_reader_start(const char *text);

// The next row's cells, without the spaces around them. NULL at the end, or with a problem. Free
// the array with g_ptr_array_unref.
GPtrArray *csv_read_row(CsvReader *reader, Problem *problem);
