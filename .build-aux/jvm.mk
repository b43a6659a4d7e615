# Tests of `poolscope java` on real JDKs. `make test` uses stored recordings instead.

POOLS  ?= 4000
SPRING ?= $(subst $(eval) ,:,$(patsubst %,/usr/share/java/%.jar,commons-logging aopalliance \
    $(addprefix spring3-,core beans context aop expression)))

jvm_classes = $(abspath $(JDK_BUILD))/$(1)/programs

.PHONY: test-jvm jvm-recordings jvm-tools

test-jvm: $(JDKS:%=test-jvm-%) ## record programs on each JDK, and replay them on our executor (JDKS=21 POOLS=4000)

test-jvm-%: jvm-programs-%
	@$(AUX)/packages install jvm
	@$(call jdk_bin,$*)/javac -cp $(SPRING) -d $(call jvm_classes,$*) tests/jvm/spring/*.java
	@JAVA_HOME=$(call jdk_home,$*) CLASSES=$(call jvm_classes,$*) SPRING=$(SPRING) POOLS=$(POOLS) \
	    $(JDK_BUILD)/real $(T)

jvm-recordings: jvm-programs-21 ## renew the recordings that `make test` plays
	cd $(call jvm_classes,21) && export JAVA_HOME="$$(cat ../home)" && \
	for program in Overload Deadlock Cycle Stuck Stays Daemons Variety Untouched 'Racing 40 1'; do \
	    echo Ann | $(abspath $(BUILD))/poolscope java --json --for 4s \
	        --save $(CURDIR)/tests/jvm/recordings/$${program%% *}.rec $$program > /dev/null; \
	done; true

jvm-programs-%: jvm-tools
	@mkdir -p $(call jvm_classes,$*)
	@$(call find_jdk,$*)
	@cp tests/jvm/programs/*.java $(call jvm_classes,$*)
	@$(call jdk_bin,$*)/javac $(call jvm_classes,$*)/*.java

jvm-tools:
	@$(AUX)/packages install build test agent
	+@$(SUBMAKE) $(BUILD)/poolscope $(JDK_BUILD)/real

$(JDK_BUILD)/real: $(call objects,tests/jvm/real.c) $(BUILD)/libsupport.a $(PROJECT)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK) $(TEST_LIBS)
