# poolscope. `make help` lists the targets.
#
# Sources, tests, commands, lessons and translations are found by their place in the tree, so
# adding one needs no change here. Keep to what GNU make 3.81 (macOS) understands.

BUILD    ?= build
CFLAGS   ?= -O2 -g
SANITIZE ?=
VERSION  := 1.2.1

AUX      := .build-aux
PARALLEL  = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
SUBMAKE   = $(MAKE) --no-print-directory $(PARALLEL)

.PHONY: all run help clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/poolscope ## build build/poolscope and its man page

run: ## install what is missing, build, and start (ARGS="lesson 3")
	@$(AUX)/packages install build
	+@$(SUBMAKE) $(BUILD)/poolscope
	@$(BUILD)/poolscope $(ARGS)

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## this list
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile $(AUX)/*.mk | \
	    awk -F'|' '{ printf "  make %-19s %s\n", $$1, $$2 }'

# The other parts use the names that compile.mk defines.
include $(AUX)/compile.mk
include $(filter-out $(AUX)/compile.mk,$(sort $(wildcard $(AUX)/*.mk)))
