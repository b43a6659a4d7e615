# The web page: the same C as WebAssembly, with tui/web in place of what needs an operating system.

WEB         := $(BUILD)/web
WEB_AUX     := $(AUX)/web
WEB_SOURCES := $(WEB)/sources
WEB_HEADERS := $(WEB)/include
NPM_MODULES := $(WEB)/node_modules

# Each has a namesake in tui/web. So has the parallel loop, which goes with the plain pool.
REPLACED     := engine/base/platform.c engine/runtime/fiber.c tui/terminal/display.c \
    tui/terminal/terminal.c
WASM_SOURCES := $(filter-out $(REPLACED),$(OBSERVED_SOURCES)) $(wildcard tui/web/*.c)
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(WEB)/obj/%.o) $(GENERATED:$(BUILD)/%=$(WEB)/obj/%)

# emcc would start Python for each file, which takes longer than compiling most of them.
WASM_CC    = $(eval WASM_CC := clang-14 $(shell emcc --cflags))$(WASM_CC)
WASM_FLAGS = -std=gnu11 -I. -D_GNU_SOURCE -DPOOL_OBSERVED $(WARNINGS) $(addprefix -isystem ,\
    $(WEB_HEADERS) $(addprefix $(WEB_SOURCES)/,\
    glib2.0 glib2.0/glib jansson/src md4c/src libyaml/include zlib zlib/contrib/minizip))
WASM_COMPILE = $(WASM_CC) $(WASM_FLAGS) $(if $(WERROR),-Werror) -Os -MMD -MP -c $< -o $@

# These call a function through a pointer of another type, on which WebAssembly traps. Those in use
# are in tui/web/glib_callbacks.c, and a first use of another fails to link.
GLIB_CASTERS := g_array_sort g_ptr_array_sort g_list_sort g_slist_sort g_list_free_full \
    g_slist_free_full g_queue_free_full g_queue_clear_full g_list_insert_sorted \
    g_slist_insert_sorted
WRAPPED := $(GLIB_CASTERS) flock store_create
WASM_LINK_FLAGS := -Os -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536 -sTOTAL_STACK=2MB -sWASM_BIGINT \
    -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sMODULARIZE \
    -sEXPORT_NAME=createProgram --js-library $(WEB_AUX)/asyncify.js \
    -sEXPORTED_RUNTIME_METHODS=FS,ENV -lworkerfs.js $(WRAPPED:%=-Wl,--wrap=%)

.PHONY: web web-test-tools bench-web test-web lint-web tidy-web

web: ## install what is missing, and build build/poolscope.html (on Debian 12)
	@$(AUX)/packages install web
	+@$(SUBMAKE) $(BUILD)/poolscope.html

web-test-tools: web
	@$(AUX)/packages install build test-web
	+@$(SUBMAKE) $(BUILD)/poolscope

bench-web: web-test-tools ## time that page in Chromium, beside the program
	@BUILD=$(BUILD) node tests/web/bench.mjs

test-web: web-test-tools ## test that page in Chromium, and compare its results with the program's
	@BUILD=$(BUILD) node --test --test-reporter=spec $(if $(T),--test-name-pattern='$(T)') \
	    tests/web/test_*.mjs

lint-web: ## run clang-tidy on tui/web, which needs the page's headers
	@$(AUX)/packages install web lint
	+@$(SUBMAKE) tidy-web

# A target of its own, since WASM_CC asks emcc, which must be installed by then.
tidy-web: $(WEB)/configured
	@printf '%s\n' $(wildcard tui/web/*.c) | $(AUX)/tidy $(wordlist 2,$(words $(WASM_CC)),$(WASM_CC)) $(WASM_FLAGS)

$(BUILD)/poolscope.html: $(WEB_AUX)/assemble.mjs $(WEB)/program.js $(wildcard tui/web/page/*) \
    $(WEB)/npm-installed $(WEB)/font.ttf $(WEB)/font-Bold.ttf
	$(call say,PAGE,$@) node $< $(WEB) $(VERSION) > $@

# Debian's emcc does not find its own Node modules unless Node is Debian's too.
$(WEB)/program.js: $(WASM_OBJECTS) $(WEB)/libraries.a $(BUILD)/lists/WASM_OBJECTS $(AUX)/web.mk \
    $(WEB_AUX)/asyncify.js
	$(call say,LINK,$@) NODE_PATH=/usr/share/nodejs emcc $(WASM_LINK_FLAGS) -o $@ \
	    $(filter %.o %.a,$^)

$(WEB)/obj/%.o: %.c | $(WEB)/configured
	@mkdir -p $(@D)
	$(call say,WASM,$<) $(WASM_COMPILE)

$(WEB)/obj/generated/%.o: $(BUILD)/generated/%.c | $(WEB)/configured
	@mkdir -p $(@D)
	$(call say,WASM,$<) $(WASM_COMPILE)

$(WEB)/libraries.a: $(WEB_AUX)/libraries.mk $(WEB)/configured FORCE
	+@$(MAKE) --silent -f $< ARCHIVE=$@ SOURCES=$(WEB_SOURCES) \
	    HEADERS=$(WEB_HEADERS) OBJECTS=$(WEB)/libraries WASM_CC='$(WASM_CC)'

$(WEB)/configured: $(WEB_AUX)/configure-libraries $(WEB)/fetched
	$(call say,GEN,$(WEB_HEADERS)) $< $(WEB_SOURCES) $(WEB_HEADERS) && touch $@

$(WEB)/fetched: $(WEB_AUX)/fetch-sources $(WEB_AUX)/sources
	$(call say,GET,$(WEB_SOURCES)) $< $(WEB_SOURCES) && touch $@

$(WEB)/npm-installed: $(WEB_AUX)/package.json $(WEB_AUX)/package-lock.json
	@mkdir -p $(WEB) && cp $^ $(WEB)
	$(call say,GET,$(NPM_MODULES)) cd $(WEB) && npm ci --silent --ignore-scripts && touch $(@F)

# The fonts of Windows and macOS lack some of the lines, blocks and marks, or draw them apart.
FONT_FOLDER := /usr/share/fonts/truetype/dejavu
$(WEB)/font.ttf $(WEB)/font-Bold.ttf: $(WEB)/font%ttf: $(FONT_FOLDER)/DejaVuSansMono%ttf
	@mkdir -p $(@D)
	$(call say,GEN,$@) hb-subset --no-hinting --layout-features= \
	    --unicodes=20-17F,391-3C9,2010-205E,2190-2264,22EF,2500-27BF,FFFD --output-file=$@ $<

-include $(call find,$(WEB)/obj,-name '*.d')
