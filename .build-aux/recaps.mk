# The Java that learners copy from the lessons must compile. jdk.mk lists the JDKs.

LESSONS ?=

.PHONY: test-recaps recaps-tool

test-jdk: test-recaps

test-recaps: $(JDKS:%=test-recaps-%) ## compile each lesson's recap on each JDK (LESSONS="3 i1")

test-recaps-%: recaps-tool
	@$(call find_jdk,$*)
	@rm -rf $(JDK_BUILD)/$*/recaps && mkdir $(JDK_BUILD)/$*/recaps
	@$(BUILD)/tests/programs/recaps $* $(JDK_BUILD)/$*/recaps $(LESSONS)
	@find $(JDK_BUILD)/$*/recaps -name Recap.java | xargs -r $(call jdk_bin,$*)/javac -encoding UTF-8
	@echo "$$(find $(JDK_BUILD)/$*/recaps -name Recap.java | wc -l) recaps compile on JDK $*."

recaps-tool:
	@$(AUX)/packages install build test
	+@$(SUBMAKE) $(BUILD)/tests/programs/recaps
