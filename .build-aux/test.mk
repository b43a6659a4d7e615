# Each test_*.c is one cmocka program. Other C files beside the tests are helpers that all may use,
# and each of tests/programs/*.c is a small program that tests start.

TEST_SOURCES    := $(call find,tests/unit tests/screen tests/plain,-name 'test_*.c')
SUPPORT_SOURCES := $(call find,tests/support tests/unit tests/screen,-name '*.c' ! -name 'test_*')
HELPER_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/programs/*.c))
ALL_TESTS       := $(TEST_SOURCES:%.c=$(BUILD)/%)
PLAIN_TESTS     := $(filter $(BUILD)/tests/plain/%,$(ALL_TESTS))
SUPPORT         := $(BUILD)/libsupport.a

# T holds parts of paths, such as T=wrap or T="tests/plain live".
TESTS := $(if $(T),$(patsubst %.c,$(BUILD)/%,$(sort $(foreach part,$(T),\
    $(foreach source,$(TEST_SOURCES),$(if $(findstring $(part),$(source)),$(source)))))),$(ALL_TESTS))

TEST_FLAGS = -DBUILD_DIR='"$(BUILD)"' -DCOMPILER='"$(CC) $(SANITIZE_FLAGS)"' \
    $(shell pkg-config --cflags cmocka vterm 2>/dev/null)
TEST_LIBS  = $(shell pkg-config --libs cmocka vterm minizip 2>/dev/null) -lutil

.PHONY: test test-lab test-programs

test: ## install what is missing, build, and run the tests (T=wrap runs those so named)
	@$(AUX)/packages install build test
	+@$(SUBMAKE) test-programs
	@$(AUX)/run-tests $(TESTS)

test-lab: ## check the lab's advice on 500 seeded loads (LOADS=…, FIRST_LOAD=…)
	+@LOADS=$(or $(LOADS),500) $(SUBMAKE) test T=test_known_loads

test-programs: $(TESTS) $(HELPER_PROGRAMS) $(BUILD)/poolscope $(BUILD)/manual $(BUILD)/libpool.a
	@:

$(BUILD)/obj/tests/%.o: OBJECT_FLAGS = $(TEST_FLAGS)

$(SUPPORT): $(call objects,$(SUPPORT_SOURCES)) $(BUILD)/lists/SUPPORT_SOURCES
	$(call say,AR,$@) $(ARCHIVE)

$(filter-out $(PLAIN_TESTS),$(ALL_TESTS)) $(HELPER_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o \
    $(SUPPORT) $(PROJECT)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK) $(TEST_LIBS)

$(PLAIN_TESTS): $(BUILD)/%: $(BUILD)/obj/%.plain.o $(SUPPORT) $(PROJECT)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK) $(TEST_LIBS)
