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

JDK_BIN      = "$$(cat $(JDK_BUILD)/home)"/bin
JDK_CORNERS  = $(JDK_BIN)/java --add-opens=java.base/java.lang=ALL-UNNAMED \
    --add-opens=java.base/java.util.concurrent=ALL-UNNAMED -cp $(JDK_BUILD)/classes Corners
# The source pane's classes, and what puts them in the place of the JDK's own.
LISTINGS     := lessons/content/listings
WITH_LISTINGS = JDK_JAVA_OPTIONS=--patch-module=java.base=$(JDK_BUILD)/source-pane

.PHONY: test-jdk test-listings jdk-answers jdk-tools

test-jdk: test-listings ## compare with JDK 21, installing it if need be (SEED=1 SCENARIOS=5000 EXPORTS=20)
	@$(BUILD)/tests/programs/listings > $(JDK_BUILD)/Listings.java
	@$(JDK_BIN)/javac -encoding UTF-8 -cp $(JDK_BUILD)/classes \
	    -d $(JDK_BUILD)/listings $(JDK_BUILD)/Listings.java
	@$(JDK_COMPARE) model $(SEED) $(SCENARIOS) $(SHUFFLE)
	@$(JDK_COMPARE) export $(SEED) $(EXPORTS) $(SHUFFLE)

test-listings: jdk-tools ## only the part of test-jdk that runs the source pane's Java
	@rm -rf $(JDK_BUILD)/source-pane
	@$(JDK_BIN)/javac -encoding UTF-8 --patch-module java.base=$(LISTINGS) \
	    -d $(JDK_BUILD)/source-pane $(LISTINGS)/*/*.java
	@$(JDK_CORNERS) jrt > $(JDK_BUILD)/corners-jdk
	@$(WITH_LISTINGS) $(JDK_CORNERS) file > $(JDK_BUILD)/corners-ours
	@diff $(JDK_BUILD)/corners-jdk $(JDK_BUILD)/corners-ours
	@$(WITH_LISTINGS) $(JDK_COMPARE) replay 0 0 0

jdk-answers: jdk-tools ## renew the JDK's stored answers to random scenarios
	@$(JDK_COMPARE) store $(STORED_SEED) $(STORED_SCENARIOS) $(SHUFFLE) > $(JDK_BUILD)/answers
	mv $(JDK_BUILD)/answers tests/jdk/random-answers.jsonl

jdk-tools:
	@$(AUX)/packages install build test
	+@$(SUBMAKE) all $(JDK_BUILD)/compare $(BUILD)/tests/programs/listings
	@$(AUX)/find-jdk $(abspath $(JDK_BUILD))/jdk21 > $(JDK_BUILD)/home
	@$(JDK_BIN)/javac -d $(JDK_BUILD)/classes tests/jdk/*.java

$(JDK_BUILD)/compare: $(call objects,$(wildcard tests/jdk/*.c) tests/unit/jdk/answer.c)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK)
