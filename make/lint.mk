# `make -j lint` checks everything, and afterwards only what has changed.
# `make build/lint/src/base/error.tidy` runs clang-tidy on one file.

.PHONY: lint lint-format lint-scripts lint-types lint-tidy format

C_FILES := $(sort $(shell find include src tests examples -name '*.[ch]' 2>/dev/null))
LINT_VECTOR := $(basename $(VECTOR_SOURCES) $(VECTOR_TEST_SOURCES))
LINT_PLAIN := $(filter-out $(LINT_VECTOR),$(basename $(filter %.c,$(C_FILES))))
LINT_FLAGS = $(PROJECT_FLAGS) $(CMOCKA_FLAGS)
TYPESCRIPT_VERSION := 7.1.2
scripts_for = $(shell grep -lE '^.!.*$(1)$$' scripts/* .ci/run 2>/dev/null)

lint:
	@scripts/need-packages build test lint
	@$(MAKE) lint-format lint-scripts lint-types lint-tidy

format:
	$(CLANG_FORMAT) -i $(C_FILES)

lint-format:
	@$(CLANG_FORMAT) --dry-run -Werror $(C_FILES)

lint-scripts:
	shellcheck $(call scripts_for,sh)
	MYPYPATH=tests/support mypy --strict --scripts-are-modules --cache-dir $(BUILD)/lint/mypy $(call scripts_for,python3)
	pyflakes3 $(call scripts_for,python3) $(wildcard tests/*/*.py)
	npx --yes --package typescript@$(TYPESCRIPT_VERSION) tsc --allowJs --checkJs --noEmit --strict false \
		--noImplicitReturns --noUnusedLocals --noUnusedParameters --target es2025 src/report/html/*.js

lint-types: $(LINT_PLAIN:%=$(BUILD)/lint/%.types) $(LINT_VECTOR:%=$(BUILD)/lint/%.types)
lint-tidy: $(LINT_PLAIN:%=$(BUILD)/lint/%.tidy) $(LINT_VECTOR:%=$(BUILD)/lint/%.tidy)

# The instruction sets that the file $* is compiled for, and the flags for one of them.
lint_cpus = $(if $(filter $*,$(LINT_VECTOR)),$(CPUS),none)
# Only the vector headers differ between the sets, and clang-tidy takes seconds over <immintrin.h>. So it reads
# one file that includes them all for every set, and the others for the baseline.
tidy_cpus = $(if $(filter $*,src/ps1/raster/texture),$(CPUS),$(firstword $(lint_cpus)))
lint_flags = $(LINT_FLAGS) $(if $(filter-out none,$(1)),-DCPU_NAME=$(1) $(FLAGS_$(1)))

$(BUILD)/lint/%.types: %.c $(BUILD)/compile-settings
	@mkdir -p $(@D)
	@$(foreach cpu,$(lint_cpus),$(foreach compiler,$(CLANG) gcc, \
		$(compiler) $(call lint_flags,$(cpu)) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $< &&)) touch $@

$(BUILD)/lint/%.tidy: %.c $(BUILD)/lint/%.types .clang-tidy tests/.clang-tidy
	@$(foreach cpu,$(tidy_cpus),$(CLANG_TIDY) --quiet $< -- $(call lint_flags,$(cpu)) -fno-caret-diagnostics &&) touch $@

-include $(LINT_PLAIN:%=$(BUILD)/lint/%.types.d) $(LINT_VECTOR:%=$(BUILD)/lint/%.types.d)
