# The lines that steps have in each JDK's own source. jdk.mk lists the JDKs.

.PHONY: test-source-lines jdk-lines-tool

test-jdk: test-source-lines

test-source-lines: $(JDKS:%=test-source-lines-%) ## find every step in each JDK's src.zip, and list the lines in build/jdk

test-source-lines-%: jdk-lines-tool
	@$(call find_jdk,$*)
	@$(AUX)/install-jdk-source $* $(call jdk_home,$*)
	@JAVA_HOME=$(call jdk_home,$*) $(BUILD)/tests/programs/jdk_lines $* > $(JDK_BUILD)/$*/source-lines

jdk-lines-tool: jdk-tools
	+@$(SUBMAKE) $(BUILD)/tests/programs/jdk_lines
