# libFuzzer targets for all that reads a user's file. What they learn stays in build/fuzz/corpus,
# and an input that fails is kept in build/fuzz/finds: give it to the target to see the fault again.

FUZZ         ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 300

FUZZ_SEEDS_scenario  := lessons/content/examples tests/jdk/further tests/fuzz/seeds/saved_run
FUZZ_SEEDS_saved_run := $(FUZZ_SEEDS_scenario)
FUZZ_SEEDS_lesson    := lessons/content/course
FUZZ_SEEDS_import    := tests/fuzz/seeds/import tests/unit/java/imports
FUZZ_SEEDS_recording := $(BUILD)/seeds/recording
FUZZ_SEEDS_rewriter  := $(BUILD)/seeds/rewriter

.PHONY: fuzz

fuzz: ## fuzz each parser for 5 minutes (FUZZ=import FUZZ_SECONDS=60); needs clang
	@$(AUX)/packages install build fuzz
	+@$(SUBMAKE) --keep-going CC=clang BUILD=$(BUILD)/fuzz SANITIZE=address,undefined \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' $(FUZZ:%=run-fuzzer-%)

# Leaks are looked for after inputs, and not at the end: GLib keeps each table of quarks that it outgrows.
run-fuzzer-%: $(BUILD)/fuzz-%
	@mkdir -p $(BUILD)/corpus/$* $(BUILD)/finds
	@G_SLICE=always-malloc G_DEBUG=fatal-warnings LSAN_OPTIONS=leak_check_at_exit=0 \
	    $< -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	    -artifact_prefix=$(BUILD)/finds/$*- $(BUILD)/corpus/$* $(FUZZ_SEEDS_$*) 2> $<.log || \
	    { tail -n 60 $<.log; exit 1; }
	@echo "  ok    $*: $$(tail -n 1 $<.log)"

# A recording's checksum would turn away nearly every change, so its seeds are unpacked.
run-fuzzer-recording: $(FUZZ_SEEDS_recording)
$(FUZZ_SEEDS_recording): $(wildcard tests/jvm/recordings/*.rec)
	@mkdir -p $@ && for file in $^; do \
	    { head -n 1 $$file; tail -n +2 $$file | gunzip; } | head -c 30000 > $@/$${file##*/}; done

run-fuzzer-rewriter: $(FUZZ_SEEDS_rewriter)
$(FUZZ_SEEDS_rewriter):
	@$(call find_jdk,21)
	@mkdir -p $@ && $(call jdk_bin,21)/java tests/jvm/ClassFiles.java $@

.SECONDARY: $(FUZZ:%=$(BUILD)/fuzz-%) $(FUZZ:%=$(BUILD)/obj/tests/fuzz/%.o)
$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(PROJECT)
	$(call say,LINK,$@) $(LINK) -fsanitize=fuzzer
