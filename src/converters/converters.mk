# The converters: programs that the library runs to read Draco, STEP and IGES. See docs/cad.md.
# No variant builds them with a sanitizer, whose runtime could not live in their confinement.
PACKAGES += libdraco-dev libseccomp-dev
PACKAGES_cad := libocct-data-exchange-dev libtbb-dev

DRACO_CONVERTER := $(BUILD)/wireframe-draco
CAD_CONVERTERS := $(BUILD)/wireframe-step $(BUILD)/wireframe-iges

CXXFLAGS ?= -O2 -g
# The compiler's C++ library may be newer than that of the system which gets the package.
DRACO_RUNTIME ?= -static-libstdc++ -static-libgcc
OCCT_INCLUDE ?= /usr/include/opencascade
CXX_LANGUAGE := -std=c++23 -ffp-contract=off -Isrc -isystem $(OCCT_INCLUDE)
OCCT_LIBS := -lTKXSBase -lTKMesh -lTKShHealing -lTKTopAlgo -lTKGeomBase -lTKBRep -lTKG3d -lTKG2d \
	-lTKMath -lTKernel
# Open CASCADE must share the C++ library, so the package has the compiler's beside the programs.
CAD_RUNTIME := -Wl,-rpath,'$$ORIGIN'

converter_objects = $(patsubst %,$(BUILD)/obj/%.o,$(1))
CONVERTER_FRAME := $(call converter_objects,$(wildcard src/converters/*.c))
CAD_OBJECTS := $(call converter_objects,$(wildcard src/converters/cad/*.cpp))
LINK_CONVERTER = $(CXX) $(CXXFLAGS) $(LDFLAGS) $^ -lseccomp -pthread -o $@

.PHONY: cad

cad: $(PROGRAM) $(CAD_CONVERTERS) ## build the add-on that reads STEP and IGES too

$(PROGRAM): | $(DRACO_CONVERTER)
run: | $(filter cad,$(MAKECMDGOALS))

# Without -fno-builtin, gcc would turn the body of our calloc into a call to calloc.
$(BUILD)/obj/%.c.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -fno-builtin -fstack-protector-strong $(CPPFLAGS) $(CFLAGS) \
		-MMD -MP -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CXX) $(CXX_LANGUAGE) $(WARNINGS) -fstack-protector-strong \
		$(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# From the static archive it takes only what the decoder uses, a small part of the shared library.
$(DRACO_CONVERTER): $(CONVERTER_FRAME) $(call converter_objects,src/converters/draco.cpp)
	$(LINK_CONVERTER) -l:libdraco.a $(DRACO_RUNTIME) -Wl,--gc-sections

# Two programs, so that neither loads the other's libraries.
$(BUILD)/wireframe-step: $(CONVERTER_FRAME) $(CAD_OBJECTS) \
		$(call converter_objects,$(wildcard src/converters/step/*.cpp))
	$(LINK_CONVERTER) -lTKSTEP -lTKSTEPAttr -lTKSTEPBase $(OCCT_LIBS) $(CAD_RUNTIME)

$(BUILD)/wireframe-iges: $(CONVERTER_FRAME) $(CAD_OBJECTS) \
		$(call converter_objects,src/converters/iges.cpp)
	$(LINK_CONVERTER) -lTKIGES $(OCCT_LIBS) $(CAD_RUNTIME)
