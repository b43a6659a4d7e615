# How the program, the plain pool and the benchmarks are compiled and linked.

find = $(sort $(shell find $(1) -type f $(2) ! -name '.*' 2>/dev/null))
objects = $(1:%.c=$(BUILD)/obj/%.o)
plain_objects = $(1:%.c=$(BUILD)/obj/%.plain.o)
# V=1 shows each command in full.
say = $(if $(V),,@printf '  %-5s %s\n' $(1) $(2);)

LIBRARIES := ncursesw glib-2.0 jansson md4c yaml-0.1 zlib
# minizip is loaded while the program runs, so only its header is needed here.
LIBRARY_FLAGS := $(patsubst -I%,-isystem %,$(filter -I%,\
    $(shell pkg-config --cflags $(LIBRARIES) minizip 2>/dev/null)))
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition \
    -Wwrite-strings -Wpointer-arith -Wundef -Wvla -Wformat=2 -Wno-format-nonliteral \
    -Wimplicit-fallthrough -Wno-missing-field-initializers -Werror=implicit-function-declaration
LANGUAGE_FLAGS := -std=gnu11 -I. -D_GNU_SOURCE -D_DARWIN_C_SOURCE -DNCURSES_WIDECHAR=1 \
    $(LIBRARY_FLAGS)
SANITIZE_FLAGS := $(if $(SANITIZE),\
    -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

# On x86, gcc would clear each Event with a string instruction, which is slow to start.
CLEARING := -mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign
TUNING   := $(shell $(CC) $(CLEARING) -E - < /dev/null > /dev/null 2>&1 && echo $(CLEARING))

COMPILE = $(CC) $(LANGUAGE_FLAGS) $(WARNINGS) $(if $(WERROR),-Werror) -pthread $(SANITIZE_FLAGS) \
    $(TUNING) $(OBJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) -pthread $(SANITIZE_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(LIBS)
ARCHIVE = rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# The executor is compiled twice: observed, for all that is shown, and plain, as an ordinary pool.
# A file whose name ends in one of those words is for that build alone.
POOL_SOURCES     := $(filter-out %observed.c %plain.c,$(wildcard engine/pool/*.c))
LIBPOOL_SOURCES  := $(POOL_SOURCES) $(wildcard engine/*/*plain.c)
PLAIN_SOURCES    := $(LIBPOOL_SOURCES) engine/sweep/parallel.c
OBSERVED_SOURCES := $(filter-out tui/main.c tui/cli/manual/% engine/sweep/parallel.c %plain.c,\
    $(filter-out engine/agent/% tui/web/%,$(call find,engine lessons tui,-name '*.c')))
BENCH_SOURCES    := $(wildcard tests/bench/*.c)

COMMANDS     := $(sort $(basename $(notdir $(wildcard tui/cli/commands/*.c))))
TRANSLATIONS := $(sort $(wildcard tui/po/zh/*.po))
PHRASES      := $(sort $(wildcard tui/narration/phrases/*.txt))
BUILTIN      := $(sort $(POOL_SOURCES) $(wildcard engine/forkjoin/*.c engine/scheduled/*.c engine/interpreter/virtual*.c) \
    engine/pool/putters_observed.c $(patsubst %,engine/interpreter/%.c,policies stage invoke_all thread_per_task) \
    $(call find,lessons,! -name '*.[ch]' ! -name '*~'))
GENERATED    := $(addprefix $(BUILD)/generated/,builtin.o catalog.o commands.o phrases.o)

PROJECT_OBJECTS := $(call objects,$(OBSERVED_SOURCES)) $(call plain_objects,$(PLAIN_SOURCES)) \
    $(GENERATED)
LIBPOOL_OBJECTS := $(call plain_objects,$(LIBPOOL_SOURCES)) \
    $(call objects,engine/base/nanos.c engine/base/timed_wait.c engine/trace/terms.c)
PROJECT := $(BUILD)/libpoolscope.a

$(BUILD)/poolscope: $(call objects,tui/main.c) $(PROJECT)
	$(call say,LINK,$@) $(LINK)

$(BUILD)/manual: $(call objects,$(wildcard tui/cli/manual/*.c)) $(PROJECT)
	$(call say,LINK,$@) $(LINK)

$(BUILD)/bench: $(call plain_objects,$(BENCH_SOURCES)) $(PROJECT)
	$(call say,LINK,$@) $(LINK)

$(PROJECT): $(PROJECT_OBJECTS) $(BUILD)/lists/PROJECT_OBJECTS
	$(call say,AR,$@) $(ARCHIVE)

$(BUILD)/libpool.a: $(LIBPOOL_OBJECTS) $(BUILD)/lists/LIBPOOL_OBJECTS
	$(call say,AR,$@) $(ARCHIVE)

$(BUILD)/obj/%.plain.o: %.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(call say,CC,'$< (plain)') $(COMPILE)

$(BUILD)/obj/%.o: %.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(call say,CC,$<) $(COMPILE) -DPOOL_OBSERVED

$(GENERATED): %.o: %.c | $(BUILD)/packages-found
	$(call say,CC,$<) $(COMPILE) -DPOOL_OBSERVED

$(BUILD)/generated/builtin.c: $(AUX)/embed-files $(BUILTIN) $(BUILD)/lists/BUILTIN
	$(call say,GEN,$@) $< $(BUILTIN) > $@

$(BUILD)/generated/catalog.c: $(AUX)/catalog $(TRANSLATIONS) $(BUILD)/lists/TRANSLATIONS
	$(call say,GEN,$@) $< c $(TRANSLATIONS) > $@

$(BUILD)/generated/phrases.c: $(AUX)/phrases $(PHRASES) $(BUILD)/lists/PHRASES \
    engine/trace/sites.h engine/trace/terms.h engine/explore/property.h engine/why/why.h \
    tui/narration/story_line.h
	$(call say,GEN,$@) $< $(PHRASES) > $@

$(BUILD)/generated/commands.c: $(AUX)/list-commands Makefile $(BUILD)/lists/COMMANDS
	$(call say,GEN,$@) $< $(VERSION) $(COMMANDS) > $@

# Holds the value of a variable and changes only with it, so that removing a file rebuilds too.
.PRECIOUS: $(BUILD)/lists/%
$(BUILD)/lists/%: FORCE
	@mkdir -p $(@D) $(BUILD)/generated
	@echo $($*) | cmp -s - $@ || echo $($*) > $@

$(BUILD)/packages-found:
	@CC='$(CC)' $(AUX)/packages check build
	@mkdir -p $(@D) && touch $@

-include $(call find,$(BUILD)/obj $(BUILD)/generated,-name '*.d')
