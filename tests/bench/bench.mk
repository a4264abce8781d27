PACKAGES_bench := curl python3 time wrk nginx blender libassimp-dev librsvg2-bin \
	libocct-data-exchange-dev libtbb-dev occt-draw libocct-draw-dev occt-misc
PACKAGES_lint += libassimp-dev

# The benchmark says so and goes on if a peer is missing, assimp included.
HAVE_ASSIMP = printf '\043include <assimp/cimport.h>\n' | $(CC) -E - >/dev/null 2>&1

.PHONY: bench

bench: $(PROGRAM) $(BUILD)/bench/library_driver ## time it against its peers; see BENCH=--help
	@if $(HAVE_ASSIMP); then $(MAKE) -s $(BUILD)/bench/assimp_driver; fi
	@if [ -d /usr/include/opencascade ]; then $(MAKE) -s cad $(BUILD)/bench/occt_views; fi
	@PYTHONPATH=tests/http python3 tests/bench/bench.py $(BENCH)

$(BUILD)/bench/library_driver: $(call objects,tests/bench/library_driver.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(CORE_LIBS) -o $@

$(BUILD)/bench/assimp_driver: $(call objects,tests/bench/assimp_driver.c)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ -lassimp -o $@

$(BUILD)/bench/occt_views: tests/bench/occt_views.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++23 -O2 -isystem /usr/include/opencascade $< -o $@ \
		-lTKSTEP -lTKXSBase -lTKHLR -lTKTopAlgo -lTKBRep -lTKG3d -lTKMath -lTKernel
