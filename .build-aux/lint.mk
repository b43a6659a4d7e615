# Checks on the source. FILES names files or folders; without it they cover the whole tree.

FILES ?= engine lessons tui tests
LINTED = $(call find,$(FILES),-name '*.[ch]')
LINTED_PLAIN = $(filter %plain.c engine/sweep/parallel.c tests/plain/%.c tests/bench/%.c,$(LINTED))
LINTED_OBSERVED = $(filter-out $(LINTED_PLAIN) tui/web/% $(if $(AGENT_JDK),,engine/agent/%),\
    $(filter %.c,$(LINTED)))
MAIN_OBJECTS = $(call objects,tui/main.c $(wildcard tui/cli/manual/*.c))
tidy = $(if $(1),printf '%s\n' $(1) | $(AUX)/tidy $(LANGUAGE_FLAGS) $(WARNINGS) $(TEST_FLAGS) $(2))

.PHONY: format lint check-layers untranslated check-translations

format: ## lay out the code (FILES=…)
	@clang-format -i $(LINTED)

lint: ## check layout, clang-tidy and the layers (FILES=…)
	@clang-format --dry-run -Werror $(LINTED)
	@$(call tidy,$(LINTED_OBSERVED),-DPOOL_OBSERVED $(JDK_FLAGS))
	@$(call tidy,$(LINTED_PLAIN))
	+@$(SUBMAKE) check-layers

check-layers: $(PROJECT_OBJECTS) $(MAIN_OBJECTS) ## fail if a folder depends on a later one
	@$(AUX)/check-layers $(filter %.o,$^)

untranslated: ## print the strings that lack Chinese, ready to paste into a .po file (FILES=…)
	@$(AUX)/translations missing $(filter-out tests/%,$(LINTED))

check-translations: ## fail on a missing, unused or ill-formed translation
	@$(AUX)/translations check $(call find,engine lessons tui,-name '*.[ch]')
