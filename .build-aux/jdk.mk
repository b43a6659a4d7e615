# Checks against real JDKs. `make test` uses stored answers instead, and needs no Java.
# Each JDK is found or installed by find-jdk, unless JDK17_HOME or the like names it.

JDKS      ?= 8 11 17 21 25
SEED      ?= 1
SCENARIOS ?= 2000
EXPORTS   ?= 20
# How many other orders of threads and workers are tried, to see if an answer depends on them.
SHUFFLE   ?= 60

STORED_SCENARIOS := 80

JDK_BUILD   := $(BUILD)/jdk
# Finds or installs the JDK of a version, and notes its home for jdk_home and the benchmarks.
find_jdk     = mkdir -p $(JDK_BUILD)/$(1) && \
    $(AUX)/find-jdk $(1) $(abspath $(JDK_BUILD))/jdk$(1) > $(JDK_BUILD)/$(1)/home
jdk_home     = "$$(cat $(JDK_BUILD)/$(1)/home)"
jdk_bin      = $(call jdk_home,$(1))/bin
jdk_compare  = $(JDK_BUILD)/compare $(call jdk_bin,$(1))/java $(1)

# $(call jdk_jar,VERSION,NAME,MAIN CLASS,FOLDERS). The manifest opens the JDK's internals to the
# runner's copy of java.util.concurrent.
jdk_jar = rm -rf $(JDK_BUILD)/$(1)/$(2) && mkdir $(JDK_BUILD)/$(1)/$(2) && \
    $(call jdk_bin,$(1))/javac -XDignore.symbol.file -d $(JDK_BUILD)/$(1)/$(2) \
        $(call find,$(4),-name '*.java') && \
    $(call jdk_bin,$(1))/jar cfme $(JDK_BUILD)/$(1)/$(2).jar tests/jdk/runner/manifest.txt $(3) \
        -C $(JDK_BUILD)/$(1)/$(2) .

JDK_CORNERS   = $(call jdk_bin,21)/java -jar $(JDK_BUILD)/21/corners.jar
# The source pane's classes, and what puts them in the place of the JDK's own.
LISTINGS     := lessons/content/listings
WITH_LISTINGS = JDK_JAVA_OPTIONS=--patch-module=java.base=$(JDK_BUILD)/source-pane

.PHONY: test-jdk test-model test-listings test-exports jdk-answers jdk-frames jdk-tools

test-jdk: test-model test-listings test-exports test-jvm ## every check against real JDKs, installing those that are missing

test-model: $(JDKS:%=test-model-%) ## random scenarios against each JDK (JDKS="8 21" SEED=1 SCENARIOS=2000)

test-model-%: jdk-runner-%
	@$(call jdk_compare,$*) model $(SEED) $(SCENARIOS) $(SHUFFLE)

test-listings: jdk-runner-21 ## run the source pane's Java in the place of JDK 21's
	@rm -rf $(JDK_BUILD)/source-pane
	@$(call jdk_bin,21)/javac -encoding UTF-8 --patch-module java.base=$(LISTINGS) \
	    -d $(JDK_BUILD)/source-pane $(LISTINGS)/*/*.java
	@$(call jdk_jar,21,corners,PrintCorners,tests/jdk/corners tests/jdk/runner/simulation)
	@$(JDK_CORNERS) jrt > $(JDK_BUILD)/corners-jdk
	@$(WITH_LISTINGS) $(JDK_CORNERS) file > $(JDK_BUILD)/corners-ours
	@diff $(JDK_BUILD)/corners-jdk $(JDK_BUILD)/corners-ours
	@$(WITH_LISTINGS) $(call jdk_compare,21) replay 0 0 0

test-exports: $(JDKS:%=test-exports-%) ## compile the Java on screen, and run exported programs (EXPORTS=20)

test-exports-%: jdk-runner-%
	@$(BUILD)/tests/programs/listings $* > $(JDK_BUILD)/$*/Listings.java
	@mkdir -p $(JDK_BUILD)/$*/listings
	@$(call jdk_bin,$*)/javac -encoding UTF-8 -d $(JDK_BUILD)/$*/listings \
	    tests/jdk/Helpers.java $(JDK_BUILD)/$*/Listings.java
	@$(call jdk_compare,$*) export $(SEED) $(EXPORTS) $(SHUFFLE)

jdk-frames: $(JDKS:%=jdk-frames-%) ## renew the stack frames that the console shows for each JDK

jdk-frames-%: jdk-runner-%
	@$(call jdk_jar,$*,frames,Frames,tests/jdk/Frames.java tests/jdk/FramesInDumps.java)
	@$(call jdk_bin,$*)/java -jar $(JDK_BUILD)/$*/frames.jar lessons/content/java/frames/jdk$*.txt > /dev/null

jdk-answers: $(JDKS:%=jdk-answers-%) ## renew each JDK's stored answers

# Each version has seeds of its own, so that together they store more scenarios.
jdk-answers-%: jdk-runner-%
	@$(call jdk_compare,$*) store $*000000 $(STORED_SCENARIOS) $(SHUFFLE) > $(JDK_BUILD)/$*/answers
	mv $(JDK_BUILD)/$*/answers tests/jdk/answers/$*.jsonl

jdk-runner-%: jdk-tools
	@$(call find_jdk,$*)
	@$(call jdk_jar,$*,runner,Oracle,tests/jdk/runner)

jdk-tools:
	@$(AUX)/packages install build test
	+@$(SUBMAKE) all $(JDK_BUILD)/compare $(BUILD)/tests/programs/listings

$(JDK_BUILD)/compare: $(call objects,$(call find,tests/jdk,-name '*.c') tests/unit/jdk/answer.c)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK)
