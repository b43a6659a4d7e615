# A mutation test of the annotations that tell the explorer which states are the same.

ANNOTATIONS_TEST := tests/unit/engine/test_annotations

.PHONY: test-annotations

test-annotations: ## spoil each explorer annotation, and see that a test fails (ONLY=worker.c)
	+@$(SUBMAKE) test T=$(ANNOTATIONS_TEST)
	@ONLY='$(ONLY)' \
	    COMPILE='$(CC) $(LANGUAGE_FLAGS) -DPOOL_OBSERVED -pthread $(SANITIZE_FLAGS) $(CFLAGS)' \
	    LINK='$(call objects,$(ANNOTATIONS_TEST).c) $(SUPPORT) $(PROJECT) $(LIBS) $(TEST_LIBS)' \
	    $(AUX)/mutate-annotations $(BUILD)/mutant
