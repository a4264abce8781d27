PACKAGES += nettle-dev
SERVER_LIBS += -lnettle

# A model's ETag is made without drawing it, so it must change whenever the code that draws does.
CORE_SOURCES := $(sort $(shell find src/core $(wildcard src/converters) -type f))
DIGEST_OBJECT := $(call objects,$(BUILD)/server/digest.c)
PROGRAM_OBJECTS += $(DIGEST_OBJECT)
$(PROGRAM): $(DIGEST_OBJECT)

$(BUILD)/server/digest.c: $(CORE_SOURCES)
	@mkdir -p $(@D)
	@{ echo '#include <stdint.h>'; \
	echo "const uint64_t core_source_digest = 0x$$(cat $^ | sha256sum | cut -c1-16);"; } >$@
