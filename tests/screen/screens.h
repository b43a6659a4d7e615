// What the tests of whole screens share.
#pragma once

#include "tests/support/offscreen.h"

#define SCREEN_TEST(name) cmocka_unit_test_teardown(name, close_screens)

void open_sandbox(bool live);
// Leaves no screen, file, size, language or other setting behind.
int close_screens(void **state);

// These return the screen once it is still.
const char *settled_after(const char *keys);
const char *enter_statement(const char *statement);
// Presses the digit that stands before these words, where it first does.
const char *press_number_of(const char *words);
