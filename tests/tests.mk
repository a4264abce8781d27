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

# One goal for each program and each module, so that `make -j` runs several at once.
UNIT_RUNS := $(UNIT_SOURCES:tests/unit/%.c=unit-%)
HTTP_RUNS := $(patsubst tests/http/%.py,http-%,$(wildcard tests/http/test_*.py))

.PHONY: test unit-test http-test thread-test portable-test lint format $(UNIT_RUNS) $(HTTP_RUNS)

test: unit-test http-test ## run the unit tests, and those that call the real program
unit-test: $(UNIT_RUNS)
http-test: $(HTTP_RUNS)

$(UNIT_RUNS): unit-%: $(BUILD)/tests/%
	$<

$(HTTP_RUNS): http-%: $(PROGRAM)
	python3 -m unittest discover -s tests/http -p $*.py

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
