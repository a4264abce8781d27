# `make help` lists the targets. Each part of the project keeps its rules in a .mk file of its own.

VARIANT ?= release
BUILD := $(if $(filter release,$(VARIANT)),build,build/$(VARIANT))
PROGRAM := $(BUILD)/wireframe
LIBRARY := $(BUILD)/libwireframe.a

CORE_LIBS := -lcjson -ldeflate -lminizip -lz -lexpat -lm -pthread
HTTP_LIBS ?= -lmicrohttpd
SERVER_LIBS := $(HTTP_LIBS) -lxxhash

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow $(if $(WERROR),-Werror)
# No fused multiply-add: results are the same on every processor.
# No strict aliasing: lists of every item type share their code.
LANGUAGE := -std=c23 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno \
	-fno-strict-aliasing -Iinclude -Isrc --embed-dir=$(BUILD)
FLAGS_asan := -O1 -DWF_PLAIN_MALLOC -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all -fno-omit-frame-pointer
# The code that arm64 runs: no x86 vectors, and an unsigned char.
FLAGS_portable := -DWF_BASELINE_ONLY -funsigned-char
FLAGS_tsan := -O1 -DWF_PLAIN_MALLOC -fsanitize=thread
if_accepted = $(shell $(CC) $(1) -Werror -E -x c /dev/null >/dev/null 2>&1 && echo $(1))
# On x86, gcc clears and copies structs with string instructions. They are slow to start, and cost a
# small request 1.5% more than calling the C library.
TUNING := $(call if_accepted,-mstringop-strategy=libcall)
ALL_CFLAGS = $(LANGUAGE) $(WARNINGS) $(TUNING) -fPIC -fvisibility=hidden -fstack-protector-strong \
	$(CPPFLAGS) $(CFLAGS) $(FLAGS_$(VARIANT))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
CORE_OBJECTS := $(call objects,$(sort $(shell find src/core -name "*.c")))
# See src/core/base/wide.h.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null || echo $$(uname -m)-)),)
CORE_OBJECTS += $(patsubst %.c,$(BUILD)/obj/%.avx2.o,$(sort $(shell find src/core -name "*_wide.c")))
endif
PROGRAM_OBJECTS := $(call objects,$(sort $(shell find src/server src/cli -name "*.c")))

# Link-time optimisation gains the program 1 to 3%. The libraries are linked from the ordinary code
# in the same objects, which only gcc can put there.
LTO := $(if $(filter release,$(VARIANT)),$(call if_accepted,-flto=auto -ffat-lto-objects))

# Debian packages. `make deps GOAL...` installs those of the build, and PACKAGES_GOAL for each goal.
PACKAGES := binutils libc6-dev libmicrohttpd-dev libcjson-dev libdeflate-dev libminizip-dev \
	libexpat1-dev libxxhash-dev zlib1g-dev
WANTED_PACKAGES = $(sort $(PACKAGES) $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal))))
# Order-only prerequisite of whatever needs the packages, so that `make -j deps run` works.
AFTER_DEPS := compiler $(filter deps,$(MAKECMDGOALS))

.PHONY: all run deps compiler clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) $(LIBRARY) ## build the program and the library into build/

run: $(PROGRAM) ## serve on 127.0.0.1:8080
	$(PROGRAM) serve

deps: ## install the packages that the other goals on the command line need
	@missing=$$(for package in $(WANTED_PACKAGES); do \
		dpkg-query -W -f='$${db:Status-Status}\n' $$package 2>/dev/null | grep -qx installed \
			|| echo $$package; done); \
	[ -z "$$missing" ] || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update && $$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -y --no-install-recommends $$missing; }

# The fuzzers are built by clang, whose versions are higher.
compiler:
	@[ "$$($(CC) -dumpversion | cut -d. -f1)" -ge 16 ] || \
		{ echo "wireframe needs GCC 16 or later: name it with CC=... and CXX=..." >&2; exit 1; }

clean: ## remove build/
	rm -rf build

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

$(BUILD)/obj/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(if $(filter src/%,$<),$(LTO)) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.avx2.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -mavx2 -DWF_FOR_AVX2 -MMD -MP -c $< -o $@

$(LIBRARY): $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^
	$(if $(LTO),objcopy -R '.gnu.lto_*' -R '.gnu.debuglto_*' $@)

# Each file has had its warnings. Across files, gcc mistakes a struct for its first member.
$(PROGRAM): $(PROGRAM_OBJECTS) $(CORE_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(if $(LTO),$(LTO) -w) $(LDFLAGS) $^ $(SERVER_LIBS) $(CORE_LIBS) -o $@

include $(wildcard src/*/*.mk docker/*.mk docs/*.mk tests/*.mk tests/*/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
