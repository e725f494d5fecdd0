# Each tests/FOLDER/test_NAME.c becomes the program build/tests/FOLDER/test_NAME, and each
# test_NAME.cpu.c becomes test_NAME.cpu.baseline, test_NAME.cpu.avx2 and so on.

.PHONY: test run-tests test-programs test-browser sanitizer-packages test-sanitize test-threads demo-dump

TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c))
VECTOR_TEST_SOURCES := $(filter %.cpu.c,$(TEST_SOURCES))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter-out $(VECTOR_TEST_SOURCES),$(TEST_SOURCES))) \
	$(foreach cpu,$(CPUS),$(VECTOR_TEST_SOURCES:%.c=$(BUILD)/%.$(cpu)))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
DEMO_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard examples/demo_scene*.c))
LIST_CPUS := $(BUILD)/tests/tools/list_cpus
SAMPLE_PAGE := $(BUILD)/tests/html/sample_page

CMOCKA_FLAGS = -Itests $(shell $(PKG_CONFIG) --cflags cmocka 2>/dev/null)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka 2>/dev/null) $(LIBS)
$(BUILD)/tests/%.o $(BUILD)/examples/%.o: TEST_FLAGS = $(CMOCKA_FLAGS)

# Unlike libgereplay.a, this archive leaves the internal functions visible.
$(BUILD)/for-tests.a: $(SUPPORT_OBJECTS) $(filter-out $(BUILD)/src/cli/%,$(OBJECTS)) $(BUILD)/link-settings
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(TEST_PROGRAMS) $(SAMPLE_PAGE): %: %.o $(BUILD)/for-tests.a
	$(LINK) -o $@ $^ $(TEST_LIBS)

$(LIST_CPUS): %: %.o $(BUILD)/src/base/cpu.o
	$(LINK) -o $@ $^

test-programs: $(BUILD)/gereplay $(TEST_PROGRAMS) $(LIST_CPUS)

test:
	@scripts/need-packages --install build test
	@$(MAKE) run-tests

run-tests: test-programs
	@$(PYTHON) scripts/run-tests --gereplay $(BUILD)/gereplay --cpus "$$($(LIST_CPUS))" $(TEST_PROGRAMS)

test-browser: $(BUILD)/gereplay $(SAMPLE_PAGE)
	@scripts/need-packages browser
	GEREPLAY=$(BUILD)/gereplay SAMPLE_PAGE=$(SAMPLE_PAGE) $(PYTHON) -B tests/html/browser.py

# The sanitized tests and the fuzz targets share one build, of the instruction sets that this processor runs.
SANITIZE_FLAGS := -O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZE_MAKE = $(MAKE) BUILD=$(BUILD)/sanitize STATIC=no CC=$(CLANG) CFLAGS='$(SANITIZE_FLAGS)' \
	CPUS="$$($(LIST_CPUS))"

sanitizer-packages:
	@scripts/need-packages --install build test sanitize
	@$(MAKE) $(LIST_CPUS)

test-sanitize: sanitizer-packages
	+@$(SANITIZE_MAKE) run-tests

# With --alpha most cases fail, so the threads share the differences and the HTML report too. That is exit 1;
# a race is 66.
test-threads: sanitizer-packages
	@$(MAKE) all BUILD=$(BUILD)/threads STATIC=no CC=$(CLANG) CPUS=baseline CFLAGS='-O1 -g1 -fsanitize=thread'
	@rm -rf $(BUILD)/threads/out
	@$(BUILD)/threads/gereplay dumps --expected expected --alpha -j 4 -o $(BUILD)/threads/out/frames \
		--diff $(BUILD)/threads/out/diffs --html $(BUILD)/threads/out/report.html >/dev/null \
		2>$(BUILD)/threads/log; test $$? = 1 || { cat $(BUILD)/threads/log; exit 1; }

$(BUILD)/examples/demo_scene: $(DEMO_OBJECTS) $(BUILD)/for-tests.a
	$(LINK) -o $@ $^ $(TEST_LIBS)

demo-dump: $(BUILD)/examples/demo_scene
	$< dumps/demo.ppdmp

-include $(TEST_PROGRAMS:=.d) $(LIST_CPUS).d $(SAMPLE_PAGE).d $(SUPPORT_OBJECTS:.o=.d) $(DEMO_OBJECTS:.o=.d)
