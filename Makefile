# make           build/gereplay
# make demo      replay the bundled demo and compare it with its reference
# make test      run the tests; make/test.mk has the sanitizer builds
# make fuzz      run the fuzz targets; see docs/limits.md
# make lint      check layout, types and style; `make format` fixes the layout
# make bench     time the dumps in DUMPS, beside PPSSPPHeadless if PEER names it
# make install   also uninstall, dist and deb; see docs/install.md
#
# CC, CFLAGS, CPPFLAGS, LDFLAGS and PKG_CONFIG work as usual; docs/install.md has the other variables.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# The packages that scripts/need-packages installs are for the system's Python, not for one ahead of it on PATH.
PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3,python3)
# For the linters and the sanitizers. Debian names each version's programs with its number.
CLANG ?= clang-22
CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
export CC PKG_CONFIG PYTHON CLANG CLANG_FORMAT CLANG_TIDY

# Only some shells expand the tilde in PREFIX=~/.local, and the recipes quote their paths.
PATH_VARIABLES := PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR ZSHDIR DESTDIR BUILD PEER DUMPS
$(foreach name,$(PATH_VARIABLES),$(if $(filter ~ ~/%,$(firstword $($(name)))), \
	$(eval override $(name) := $$(HOME)$$(patsubst ~%,%,$$($(name))))))

PACKAGES := libpng libzstd libcjson snappy minizip liblzma zlib
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
IS_APPLE := $(findstring apple,$(MACHINE))
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_FLAGS := -std=c23 -D_DEFAULT_SOURCE -Iinclude -Isrc -ffp-contract=off \
	-fno-math-errno -fPIC -fvisibility=hidden -pthread $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) $(if $(IS_APPLE),-liconv) -lm -pthread

# These folders are compiled once for each instruction set (src/base/cpu.h).
VECTOR_DIRS := src/ge/vertex src/ge/raster src/ge/pixel src/ps1/raster
ALL_CPUS := baseline $(if $(filter x86_64-%,$(MACHINE)),avx2 avx512)
CPUS := $(ALL_CPUS)
FLAGS_baseline :=
FLAGS_avx2 := -mavx2 -mbmi -mbmi2
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

# A build that is only for checking saves time with fewer CPUS. The baseline then stands in for the others.
CPU_TABLES = $(shell sed -n 's/^CPU_DECLARE(.*, \(.*\));/\1/p' src/*/*.h)
STAND_INS := $(foreach cpu,$(filter-out $(CPUS),$(ALL_CPUS)), \
	$(foreach table,$(CPU_TABLES),-D$(table)_$(cpu)=$(table)_baseline))

VECTOR_SOURCES := $(sort $(wildcard $(VECTOR_DIRS:=/*.c)))
PLAIN_SOURCES := $(filter-out $(VECTOR_SOURCES),$(sort $(wildcard src/*/*.c src/*/*/*.c)))
OBJECTS := $(PLAIN_SOURCES:%.c=$(BUILD)/%.o) $(foreach cpu,$(CPUS),$(VECTOR_SOURCES:%.c=$(BUILD)/%.$(cpu).o))

COMPILE = $(CC) $(PROJECT_FLAGS) $(STAND_INS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

# Loading the shared libraries, snappy's libstdc++ above all, takes as long as replaying a frame. So the
# command takes them from static archives where the system has those, as Debian and Ubuntu do (for all
# but cJSON). STATIC=no turns that off.
ARCHIVES = -Wl,--as-needed -static-libgcc \
	-Wl,-Bstatic $(shell $(PKG_CONFIG) --libs $(filter-out libcjson,$(PACKAGES)) 2>/dev/null) -lstdc++ \
	-Wl,-Bdynamic $(shell $(PKG_CONFIG) --libs libcjson 2>/dev/null) -lm -pthread
STATIC ?= $(shell echo 'int main(void) { return 0; }' | $(LINK) -x c - $(ARCHIVES) -o /dev/null 2>/dev/null && echo yes)
COMMAND_LIBS = $(if $(filter yes,$(STATIC)),$(ARCHIVES),$(LIBS))

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all bench clean demo packages FORCE

all: $(BUILD)/gereplay

$(BUILD)/gereplay: $(OBJECTS) $(BUILD)/link-settings
	$(LINK) -o $@ $(OBJECTS) $(COMMAND_LIBS)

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
remember = mkdir -p $(@D); text=$(call quote,$(1)); echo "$$text" | cmp -s - $@ || echo "$$text" >$@

$(BUILD)/compile-settings: FORCE | packages
	@$(call remember,$(COMPILE) $(foreach cpu,$(CPUS),$(FLAGS_$(cpu))))

$(BUILD)/link-settings: FORCE | packages
	@$(call remember,$(LINK) $(COMMAND_LIBS) $(OBJECTS))

packages:
	@scripts/need-packages build

# The packages come first, and a second make then sees their flags.
demo:
	@scripts/need-packages --install build
	@$(MAKE) all
	$(BUILD)/gereplay dumps/demo.ppdmp -o $(BUILD)/demo.png --compare expected/demo.png

bench: all
	@$(PYTHON) scripts/bench $(if $(PEER),--peer $(call quote,$(PEER))) $(BUILD)/gereplay $(call quote,$(or $(DUMPS),dumps))

clean:
	rm -rf $(BUILD)

include make/test.mk make/fuzz.mk make/lint.mk make/install.mk

-include $(OBJECTS:.o=.d)
