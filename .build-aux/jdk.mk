# Checks against a real JDK 21. `make test` uses stored answers instead, and needs no Java.

SEED      ?= 1
SCENARIOS ?= 5000
EXPORTS   ?= 20
# How many other orders of threads and workers must give the same answer for a scenario to count.
SHUFFLE   ?= 3

STORED_SEED      := 1000000
STORED_SCENARIOS := 400

JDK_BUILD   := $(BUILD)/jdk
JDK_COMPARE  = $(JDK_BUILD)/compare "$$(cat $(JDK_BUILD)/home)/bin/java"

.PHONY: test-jdk jdk-answers jdk-tools

test-jdk: jdk-tools ## compare with JDK 21, installing it if need be (SEED=1 SCENARIOS=5000 EXPORTS=20)
	@$(BUILD)/tests/programs/listings > $(JDK_BUILD)/Listings.java
	@"$$(cat $(JDK_BUILD)/home)/bin/javac" -encoding UTF-8 -cp $(JDK_BUILD)/classes \
	    -d $(JDK_BUILD)/listings $(JDK_BUILD)/Listings.java
	@$(JDK_COMPARE) model $(SEED) $(SCENARIOS) $(SHUFFLE)
	@$(JDK_COMPARE) export $(SEED) $(EXPORTS) $(SHUFFLE)

jdk-answers: jdk-tools ## renew the JDK's stored answers to random scenarios
	@$(JDK_COMPARE) store $(STORED_SEED) $(STORED_SCENARIOS) $(SHUFFLE) > $(JDK_BUILD)/answers
	mv $(JDK_BUILD)/answers tests/jdk/random-answers.jsonl

jdk-tools:
	@$(AUX)/packages install build test
	+@$(SUBMAKE) all $(JDK_BUILD)/compare $(BUILD)/tests/programs/listings
	@$(AUX)/find-jdk $(abspath $(JDK_BUILD))/jdk21 > $(JDK_BUILD)/home
	@"$$(cat $(JDK_BUILD)/home)/bin/javac" -d $(JDK_BUILD)/classes tests/jdk/*.java

$(JDK_BUILD)/compare: $(call objects,$(wildcard tests/jdk/*.c) tests/unit/jdk/answer.c)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK)
