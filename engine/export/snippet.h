// A pool's settings as Java to paste into a program for that JDK. The variable has the pool's name.
// Lines have about 50 columns, and each ends with a line break. Free strings with g_free.
#pragma once

#include "engine/trace/pool_spec.h"

char *java_pool_variable(const PoolSpec *pool);

// The statements that build the pool.
char *java_constructor(const PoolSpec *pool, Jdk jdk);

// The setter calls that take a running pool from one setting to another, in an order in which none
// throws. Empty if nothing that has a setter differs: the queue has none.
char *java_setters(const PoolSpec *from, const PoolSpec *to, Jdk jdk);

// The same order as data. Returns how many settings differ.
int java_setter_order(const PoolSpec *from, const PoolSpec *to, Setting order[SETTING_COUNT]);
