BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := libpng libzstd libcjson snappy minizip liblzma zlib
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_FLAGS := -std=c11 -D_DEFAULT_SOURCE -Iinclude -Isrc -ffp-contract=off -fno-math-errno -pthread \
	$(WARNINGS) $(shell pkg-config --cflags $(PACKAGES))
LIBS := $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

# These folders are compiled once for each instruction set (src/base/cpu.h).
VECTOR_DIRS := src/ge/vertex src/ge/raster src/ge/pixel src/ps1/raster
CPUS := baseline $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),avx2 avx512)
FLAGS_baseline :=
FLAGS_avx2 := -mavx2 -mbmi -mbmi2
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

VECTOR_SOURCES := $(wildcard $(VECTOR_DIRS:=/*.c))
PLAIN_SOURCES := $(filter-out $(VECTOR_SOURCES),$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(PLAIN_SOURCES:%.c=$(BUILD)/%.o) $(foreach cpu,$(CPUS),$(VECTOR_SOURCES:%.c=$(BUILD)/%.$(cpu).o))

$(BUILD)/gereplay: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CFLAGS) -MMD -c -o $@ $<

define VECTOR_RULE
$(BUILD)/%.$(1).o: %.c
	@mkdir -p $$(@D)
	$$(CC) $$(PROJECT_FLAGS) $$(CFLAGS) -DCPU_NAME=$(1) $$(FLAGS_$(1)) -MMD -c -o $$@ $$<
endef
$(foreach cpu,$(CPUS),$(eval $(call VECTOR_RULE,$(cpu))))

-include $(OBJECTS:.o=.d)
