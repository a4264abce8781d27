PACKAGES_cad-test = $(PACKAGES_cad) curl python3
PACKAGES_cad-lint = $(PACKAGES_cad) clang-format-22 clang-tidy-22

# tests/cad/rogue.c, in a folder where it stands in for the STEP converter.
ROGUE := $(BUILD)/tests/rogue/wireframe-step
CXX_FILES = $(shell find src -name '*.[ch]pp')

.PHONY: cad-test cad-lint

cad-test: cad $(ROGUE) ## test the converters, with the add-on for STEP and IGES
	PYTHONPATH=tests/http python3 -m unittest discover -s tests/cad

cad-lint: | $(AFTER_DEPS) ## check the format of the C++ adapters, and run the linter on them
	clang-format-22 --dry-run --Werror $(CXX_FILES)
	printf '%s\n' $(filter %.cpp,$(CXX_FILES)) | \
		xargs -P "$$(nproc)" -I{} clang-tidy-22 --quiet {} -- $(CXX_LANGUAGE)

$(ROGUE): $(CONVERTER_FRAME) $(call converter_objects,tests/cad/rogue.c)
	@mkdir -p $(@D)
	$(LINK_CONVERTER)

$(BUILD)/tests/test_convert: | $(ROGUE)

# The library looks for its converters beside the program that it is part of.
$(UNIT_TESTS): | $(BUILD)/tests/wireframe-draco
$(BUILD)/tests/wireframe-draco: $(DRACO_CONVERTER)
	@mkdir -p $(@D)
	ln -sf ../$(@F) $@
