# The benchmarks, which print the tables of docs/performance.md. They need Linux.

ROWS ?=

PEERS_BUILD := $(BUILD)/peers
benchmark = BUILD=$(BUILD) $(PYTHON) -B tests/bench/$(1).py $(ROWS)

.PHONY: bench bench-wide bench-jvm bench-tools

bench: bench-tools ## measure beside the JDK, SimPy, SPIN, htop and btop, installing them (ROWS=…)
	@$(call benchmark,beside_peers)

bench-wide: bench-tools ## time every command and screen on inputs of three sizes (ROWS=…)
	@$(call benchmark,wide)

bench-jvm: jvm-programs-21 ## measure what recording costs a Java program
	@$(call benchmark,recording)

bench-tools:
	@PYTHON=$(PYTHON) $(AUX)/packages install build bench
	+@$(SUBMAKE) all $(BUILD)/bench $(PEERS_BUILD)/throughput_glib
	@$(call find_jdk,21)

$(PEERS_BUILD)/throughput_glib: $(call plain_objects,tests/bench/peers/throughput_glib.c)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(LINK)
