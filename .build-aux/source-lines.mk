# The lines that steps have in each JDK's own source. jdk.mk lists the JDKs.

.PHONY: test-source-lines jdk-lines-tool

test-jdk: test-source-lines

test-source-lines: $(JDKS:%=test-source-lines-%) ## find every step in each JDK's src.zip, and list the lines in build/jdk

test-source-lines-%: jdk-lines-tool
	@mkdir -p $(JDK_BUILD)/$*
	@home=$$($(AUX)/find-jdk $* $(abspath $(JDK_BUILD))/jdk$*) && \
	    $(AUX)/install-jdk-source $* "$$home" && \
	    JAVA_HOME="$$home" $(BUILD)/tests/programs/jdk_lines $* > $(JDK_BUILD)/$*/source-lines

jdk-lines-tool: jdk-tools
	+@$(SUBMAKE) $(BUILD)/tests/programs/jdk_lines
