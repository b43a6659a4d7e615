# The manual, installing and packaging. The program holds its own lessons and translations, so it
# needs none of the other installed files to run.

PREFIX  ?= /usr/local
BINDIR  ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR  ?= $(DATADIR)/man
DOCDIR  ?= $(DATADIR)/doc/poolscope
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR  ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

WRITTEN   := $(BUILD)/generated/poolscope
DOCUMENTS := $(wildcard *.md docs/*.* docs/zh/*.*)
RELEASE   := poolscope-$(VERSION)

# All that is installed, as calls of $(1) with a mode, a source, a folder and a name.
define installed_files
$(call $(1),755,$(BUILD)/poolscope,$(BINDIR),poolscope)
$(call $(1),644,$(WRITTEN).1,$(MANDIR)/man1,poolscope.1)
$(call $(1),644,tui/cli/shells/poolscope.bash,$(BASHDIR),poolscope)
$(call $(1),644,tui/cli/shells/poolscope.zsh,$(ZSHDIR),_poolscope)
$(call $(1),644,tui/cli/shells/poolscope.fish,$(FISHDIR),poolscope.fish)
$(foreach page,$(DOCUMENTS),$(call $(1),644,$(page),$(DOCDIR)/$(dir $(page)),$(notdir $(page)));)
endef
install_file = (umask 022; mkdir -p "$(DESTDIR)$(3)") && \
    install -m $(1) $(2) "$(DESTDIR)$(3)/$(4)" || exit
remove_file = rm -f "$(DESTDIR)$(3)/$(4)" || exit

.PHONY: docs install uninstall dist deb

all: $(WRITTEN).1

$(addprefix $(WRITTEN).,1 md): $(WRITTEN).%: $(BUILD)/manual
	$(call say,GEN,$@) $< $* > $@

docs: $(WRITTEN).md ## renew docs/commands.md from the tables of commands and keys
	cp $< docs/commands.md

install: all ## install the program and its manual (PREFIX=/usr/local DESTDIR=)
	@$(call installed_files,install_file)
	@echo "Installed $(DESTDIR)$(BINDIR)/poolscope"

uninstall: ## remove what was installed; progress and saved runs stay
	@$(call installed_files,remove_file)
	@rmdir "$(DESTDIR)$(DOCDIR)/docs/zh" "$(DESTDIR)$(DOCDIR)/docs" "$(DESTDIR)$(DOCDIR)" 2> /dev/null || true

dist: ## pack the last commit as build/poolscope-VERSION.tar.gz
	@test -e .git || { echo 'make dist needs a git clone.' >&2; exit 1; }
	@git diff --quiet HEAD || echo 'Changes that are not committed are left out.' >&2
	@mkdir -p $(BUILD)
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD

deb: ## make a Debian package in build/
	@$(AUX)/packages install build deb agent
	@rm -rf $(BUILD)/deb
	+@$(SUBMAKE) install PREFIX=/usr ZSHDIR=/usr/share/zsh/vendor-completions \
	    DESTDIR=$(BUILD)/deb/debian/poolscope
	@$(AUX)/pack-deb $(BUILD)/deb $(VERSION) $(BUILD)
