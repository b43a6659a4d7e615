# Compiles the C libraries of the web page into one archive. web.mk runs it once their sources are
# there, with SOURCES, HEADERS, OBJECTS, ARCHIVE and WASM_CC set.

# All of GLib but what is for other systems, or large and of no use here.
GLIB := libcharset/localcharset $(filter-out gwin32% %-win32 gspawn% gvariant% gtester gbacktrace \
    %-private gbookmarkfile gio% gjournal% gthreadpool gtrace,\
    $(basename $(notdir $(wildcard $(SOURCES)/glib2.0/glib/g*.c))))
PCRE2 := auto_possess chartables compile config context error extuni find_bracket jit_compile \
    match match_data newline ord2utf pattern_info script_run string_utils study substring tables \
    ucd valid_utf xclass
ZLIB := adler32 crc32 deflate gzclose gzlib gzread gzwrite inffast inflate inftrees trees zutil

FILES := $(GLIB:%=glib2.0/glib/%) $(PCRE2:%=pcre2/src/pcre2_%) $(ZLIB:%=zlib/%) md4c/src/md4c \
    $(patsubst $(SOURCES)/%.c,%,$(wildcard $(SOURCES)/jansson/src/*.c $(SOURCES)/libyaml/src/*.c))

$(OBJECTS)/glib2.0/%: FLAGS = -I$(HEADERS)/glib -I$(SOURCES)/glib2.0 -I$(SOURCES)/glib2.0/glib \
    -DGLIB_COMPILATION -DG_LOG_DOMAIN='"GLib"'
$(OBJECTS)/pcre2/%: FLAGS = -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE
$(OBJECTS)/jansson/%: FLAGS = -DHAVE_CONFIG_H
$(OBJECTS)/libyaml/%: FLAGS = -I$(SOURCES)/libyaml/include -DYAML_VERSION_STRING='"0.2.5"' \
    -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5
$(OBJECTS)/zlib/%: FLAGS = -DHAVE_UNISTD_H -D_LARGEFILE64_SOURCE

$(ARCHIVE): $(FILES:%=$(OBJECTS)/%.o)
	@rm -f $@ && emar qcs $@ $^

$(OBJECTS)/%.o: $(SOURCES)/%.c $(HEADERS)/glibconfig.h $(MAKEFILE_LIST)
	@mkdir -p $(@D)
	@$(WASM_CC) -Os -w -D_GNU_SOURCE -I$(HEADERS) $(FLAGS) -c $< -o $@
