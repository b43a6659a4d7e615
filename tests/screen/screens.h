// What the tests of whole screens share.
#pragma once

#include "tests/support/offscreen.h"

#define SCREEN_TEST(name) cmocka_unit_test_teardown(name, close_screens)

void open_sandbox(bool live);
// Leaves no screen, file, language or presenter mode behind.
int close_screens(void **state);

// These return the screen once it is still.
const char *settled_after(const char *keys);
const char *enter_statement(const char *statement);
