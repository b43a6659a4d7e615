// What an exported program declares and sets up before its script: pools, resources and locals.
#pragma once

#include "engine/export/writer.h"

void writer_fields(Writer *writer);

// The calls that open main().
void writer_setup(Writer *writer);

// The argument of a constructor or a setter, wrapped so that the report learns what it does.
char *writer_factory(Writer *writer, PoolId pool, const PoolSpec *settings);
char *writer_policy(Writer *writer, const PolicySpec *policy);

// The template's name for that kind of pool.
const char *pool_kind_need(const PoolSpec *pool);
