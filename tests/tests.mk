# The test suites. Set CORPUS to a folder with models/ and cases/ to run over those files too.
export CORPUS
export WIREFRAME := $(abspath $(PROGRAM))
export PYTHONDONTWRITEBYTECODE := 1

# Each tests/unit/test_*.c is a cmocka program; the other files there are shared by all of them.
UNIT_SOURCES := $(wildcard tests/unit/test_*.c)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(UNIT_SOURCES))
UNIT_SUPPORT := $(BUILD)/tests/libsupport.a

PACKAGES_test := libcmocka-dev curl jq python3 libxml2-utils librsvg2-bin
PACKAGES_lint := libcmocka-dev clang-format-22 clang-tidy-22 shellcheck flake8

PACKAGES_thread-test := $(PACKAGES_test)
PACKAGES_portable-test := python3

.PHONY: test unit-test http-test thread-test portable-test lint format

test: unit-test http-test ## run the unit tests, then those that call the real program

unit-test: $(UNIT_TESTS)
	@set -e; for program in $^; do echo $$program; $$program; done

http-test: $(PROGRAM) | $(if $(filter test,$(MAKECMDGOALS)),unit-test)
	python3 -m unittest discover -s tests/http

thread-test: | $(AFTER_DEPS) ## run the program's tests under ThreadSanitizer
	$(MAKE) VARIANT=tsan http-test

portable-test: $(PROGRAM) ## check that a build without x86's vectors gives the same bytes
	$(MAKE) VARIANT=portable build/portable/wireframe
	PYTHONPATH=tests/bench python3 tests/same_bytes.py $(PROGRAM) build/portable/wireframe

$(UNIT_SUPPORT): $(call objects,$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))
	@mkdir -p $(@D)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/unit/test_%.o $(UNIT_SUPPORT) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ -lcmocka $(CORE_LIBS) -o $@

C_FILES = $(shell find include src tests docs -name '*.[ch]')

lint: | $(AFTER_DEPS) ## check the format and run the linters
	clang-format-22 --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P "$$(nproc)" -I{} clang-tidy-22 --quiet {} -- $(LANGUAGE)
	shellcheck .ci/run $(shell find src tests docker docs -name '*.sh')
	flake8 --max-line-length 100 tests docs

format: ## format the C code in place
	clang-format-22 -i $(C_FILES)
