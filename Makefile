# make           build/gereplay
# make demo      replay the bundled demo and compare it with its reference
# make test      run the tests; make/test.mk has the sanitizer builds
# make lint      check layout, types and style; `make format` fixes the layout
# make install   also uninstall, dist and deb; see docs/install.md
#
# CC, CFLAGS, CPPFLAGS, LDFLAGS and PKG_CONFIG work as usual. BUILD names the output folder.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
export CC PKG_CONFIG

PACKAGES := libpng libzstd libcjson snappy minizip liblzma zlib
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_FLAGS := -std=c11 -D_DEFAULT_SOURCE -Iinclude -Isrc -I$(BUILD)/generated -ffp-contract=off \
	-fno-math-errno -fvisibility=hidden -pthread $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lm -pthread

# These folders are compiled once for each instruction set (src/base/cpu.h).
VECTOR_DIRS := src/ge/vertex src/ge/raster src/ge/pixel src/ps1/raster
CPUS := baseline $(if $(filter x86_64-%,$(MACHINE)),avx2 avx512)
FLAGS_baseline :=
FLAGS_avx2 := -mavx2 -mbmi -mbmi2
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

VECTOR_SOURCES := $(sort $(wildcard $(VECTOR_DIRS:=/*.c)))
PLAIN_SOURCES := $(filter-out $(VECTOR_SOURCES),$(sort $(wildcard src/*/*.c src/*/*/*.c)))
OBJECTS := $(PLAIN_SOURCES:%.c=$(BUILD)/%.o) $(foreach cpu,$(CPUS),$(VECTOR_SOURCES:%.c=$(BUILD)/%.$(cpu).o))

COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all clean demo packages FORCE

all: $(BUILD)/gereplay

$(BUILD)/gereplay: $(OBJECTS) $(BUILD)/link-settings
	$(LINK) -o $@ $(OBJECTS) $(LIBS)

$(BUILD)/%.o: %.c $(BUILD)/compile-settings
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_FLAGS) -MMD -MP -c -o $@ $<

define VECTOR_RULE
$(BUILD)/%.$(1).o: %.c $(BUILD)/compile-settings
	@mkdir -p $$(@D)
	$$(COMPILE) $$(TEST_FLAGS) -DCPU_NAME=$(1) $$(FLAGS_$(1)) -MMD -MP -c -o $$@ $$<
endef
$(foreach cpu,$(CPUS),$(eval $(call VECTOR_RULE,$(cpu))))

# These two files change only when their text does, so that new flags or a removed source rebuild.
quote = '$(subst ','\'',$(1))'
remember = mkdir -p $(@D); echo $(call quote,$(1)) | cmp -s - $@ || echo $(call quote,$(1)) >$@

$(BUILD)/compile-settings: FORCE | packages
	@$(call remember,$(COMPILE) $(foreach cpu,$(CPUS),$(FLAGS_$(cpu))))

$(BUILD)/link-settings: FORCE
	@$(call remember,$(LINK) $(LIBS) $(OBJECTS))

packages:
	@scripts/need-packages build

# The packages come first, and a second make then sees their flags.
demo:
	@scripts/need-packages --install build
	@$(MAKE) all
	$(BUILD)/gereplay dumps/demo.ppdmp -o $(BUILD)/demo.png --compare expected/demo.png

clean:
	rm -rf $(BUILD)

include make/test.mk make/lint.mk

-include $(OBJECTS:.o=.d)
