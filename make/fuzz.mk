# make fuzz   runs each libFuzzer target in tests/fuzz for FUZZ_SECONDS, passing it FUZZ_OPTIONS; see docs/limits.md.

.PHONY: fuzz fuzz-programs run-fuzz

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))

fuzz: sanitizer-packages
	+@$(SANITIZE_MAKE) run-fuzz

fuzz-programs: sanitizer-packages
	+@$(SANITIZE_MAKE) $(FUZZ_TARGETS:%=$(BUILD)/sanitize/fuzz_%) $(BUILD)/sanitize/seeds

# ---- The rest runs in the second make, whose BUILD is the sanitizers' ----

FUZZ_SUPPORT := $(addprefix $(BUILD)/tests/fuzz/,checks.o investigate.o guarded_pages.o processor_clock.o)

$(BUILD)/tests/fuzz/processor_clock.o: src/base/clock.c src/base/clock.h $(BUILD)/compile-settings
	@mkdir -p $(@D)
	$(COMPILE) -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION -c -o $@ $<

# Tracing comparisons helps with parsers, but makes the pipelines several times slower.
$(BUILD)/src/ge/%.o $(BUILD)/src/ps1/%.o: TEST_FLAGS = $(if $(findstring fuzzer,$(CFLAGS)),$(UNTRACED))
UNTRACED := -fno-sanitize-coverage=trace-cmp,stack-depth

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(FUZZ_SUPPORT) $(BUILD)/for-tests.a
	$(LINK) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(BUILD)/for-tests.a $(TEST_LIBS)

$(addprefix $(BUILD)/fuzz_,psp_dump psp_list ps1): $(BUILD)/tests/fuzz/packets.o
$(BUILD)/fuzz_texts: $(BUILD)/src/cli/option_table.o $(BUILD)/src/cli/option_values.o

$(BUILD)/make_seeds: $(BUILD)/tests/fuzz/make_seeds.o $(FUZZ_SUPPORT) $(BUILD)/for-tests.a
	$(LINK) -o $@ $^ $(TEST_LIBS)

$(BUILD)/seeds: $(BUILD)/make_seeds tests/fuzz/file_seeds.py
	@rm -rf $@
	@$(PYTHON) -B tests/fuzz/file_seeds.py $@
	@$< $@ dumps/*.ppdmp dumps/*/*.ppdmp dumps/*/*.psxgpu*

run-fuzz: $(FUZZ_TARGETS:%=run-fuzz-%)

run-fuzz-%: $(BUILD)/fuzz_% $(BUILD)/seeds
	@mkdir -p $(BUILD)/corpus/$*
	@$< -artifact_prefix=$(BUILD)/$*- -timeout=60 -max_total_time=$(FUZZ_SECONDS) $(FUZZ_OPTIONS) \
		$(BUILD)/corpus/$* $(BUILD)/seeds/$* >$(BUILD)/$*.log 2>&1 || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "ok    $*: $$(tail -n 1 $(BUILD)/$*.log)"

.SECONDARY: $(FUZZ_TARGETS:%=$(BUILD)/fuzz_%) $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/fuzz_%.o)

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
