# The library's example. It sees the public header alone, and must draw what the program does.
.PHONY: example-test
test: example-test

$(BUILD)/examples/render: docs/examples/render.c $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(filter-out -Isrc -D_GNU_SOURCE,$(ALL_CFLAGS)) $(LDFLAGS) $^ $(CORE_LIBS) -o $@

example-test: $(BUILD)/examples/render $(PROGRAM)
	$< < docs/examples/bracket.stl > $<.svg
	$(PROGRAM) render docs/examples/bracket.stl --view iso --hidden dash | cmp - $<.svg
