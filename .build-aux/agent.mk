# The agent that `poolscope java` loads into a JVM. It is built, and carried inside the program, if
# the JDK of $JAVA_HOME or else that on PATH has its headers. AGENT_JDK= builds without it.

path_jdk    = $(patsubst %/bin/$(1),%,$(realpath $(shell command -v $(1))))
# `sudo make install` has no JAVA_HOME, and must not lose the agent for that.
LAST_JDK   := $(shell cat $(BUILD)/lists/AGENT_JDK 2> /dev/null)
AGENT_JDK  ?= $(patsubst %/include/jvmti.h,%,$(firstword $(wildcard \
    $(addsuffix /include/jvmti.h,$(JAVA_HOME) $(call path_jdk,javac) $(call path_jdk,java) $(LAST_JDK)))))
AGENT_JDK  := $(AGENT_JDK)
JDK_FLAGS  := $(if $(AGENT_JDK),$(addprefix -isystem ,\
    $(AGENT_JDK)/include $(dir $(wildcard $(AGENT_JDK)/include/*/jni_md.h))))

AGENT_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.agent.o,$(wildcard engine/agent/*.c engine/bytecode/*.c))
AGENT_BYTES   := $(BUILD)/generated/agent.inc
AGENT_CARRIER := $(call objects,engine/jvm/agent_file.c)
# A JVM has no sanitizer's runtime.
AGENT_CFLAGS   = $(filter-out -fsanitize%,$(CFLAGS)) -fPIC -fvisibility=hidden -pthread

$(BUILD)/obj/%.agent.o: %.c $(BUILD)/lists/AGENT_JDK | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(call say,CC,'$< (agent)') $(CC) $(LANGUAGE_FLAGS) $(JDK_FLAGS) $(WARNINGS) \
	    $(if $(WERROR),-Werror) $(CPPFLAGS) $(AGENT_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/agent.so: $(AGENT_OBJECTS)
	$(call say,LINK,$@) $(CC) -shared -s $(AGENT_CFLAGS) $(LDFLAGS) -o $@ $^ -ldl

ifneq ($(AGENT_JDK),)
$(AGENT_BYTES): $(BUILD)/agent.so
	$(call say,GEN,$@) od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@
endif

$(AGENT_CARRIER): $(BUILD)/lists/AGENT_JDK $(if $(AGENT_JDK),$(AGENT_BYTES))
$(AGENT_CARRIER): OBJECT_FLAGS = $(if $(AGENT_JDK),-DAGENT_BYTES='"$(AGENT_BYTES)"')
