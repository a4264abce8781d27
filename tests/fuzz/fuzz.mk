# libFuzzer over each way in, under ASan and UBSan.
#   make fuzz                          every target in turn
#   make -j2 fuzz                      two at once
#   make fuzz-3mf FUZZ_SECONDS=30      one target
# An input that finds a fault is saved in tests/fuzz/found/, where `make test` replays it. The log
# and the inputs grown so far are in build/fuzz/.

FUZZ_SECONDS ?= 300
FUZZ_TARGETS := $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZ_GOALS := $(FUZZ_TARGETS:%=fuzz-%)
dictionary = $(wildcard tests/fuzz/dictionaries/$(subst glb,gltf,$(1)).dict)
# Too slow for the tests that try every seed in every way, but good for a fuzzer.
MORE_SEEDS_glb := tests/cases/packed
# Whole constants are enums, and clang warns wherever one is used with a double.
FLAGS_fuzz := $(FLAGS_asan) -fsanitize=fuzzer-no-link -Wno-enum-float-conversion
$(foreach goal,fuzz $(FUZZ_GOALS),$(eval PACKAGES_$(goal) := clang-22 libclang-rt-22-dev))

.PHONY: fuzz fuzz-program $(FUZZ_GOALS)

fuzz: $(FUZZ_GOALS) ## fuzz each reader for FUZZ_SECONDS; fuzz-obj and the like run just one

fuzz-program: $(PROGRAM)
	$(MAKE) VARIANT=fuzz CC=clang-22 build/fuzz/fuzzer
	ln -sf ../wireframe-draco build/fuzz/

$(BUILD)/fuzzer: $(call objects,tests/fuzz/fuzzer.c tests/unit/drive.c tests/unit/packing.c) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(CORE_LIBS) -o $@

$(FUZZ_GOALS): fuzz-%: fuzz-program
	@mkdir -p build/fuzz/targets build/fuzz/grown/$* tests/fuzz/found/$*
	@ln -sf ../fuzzer build/fuzz/targets/$*
	build/fuzz/targets/$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=8192 -len_control=100 \
		$(addprefix -dict=,$(call dictionary,$*)) \
		-artifact_prefix=tests/fuzz/found/$*/ \
		build/fuzz/grown/$* tests/fuzz/seeds/$* tests/fuzz/found/$* $(MORE_SEEDS_$*) \
		2>build/fuzz/$*.log || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@grep DONE build/fuzz/$*.log
