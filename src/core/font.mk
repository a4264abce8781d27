# The letters go inside the library, so that it draws the same on a machine with no fonts.
PACKAGES += hershey-fonts-data
HERSHEY_FONTS ?= /usr/share/hershey-fonts
FONT := src/core/sheet/font
FONT_OBJECT := $(call objects,$(BUILD)/font/glyphs.c)

CORE_OBJECTS += $(FONT_OBJECT)
$(LIBRARY) $(PROGRAM): $(FONT_OBJECT)

$(BUILD)/font/glyphs.c: $(FONT)/glyphs.awk $(FONT)/glyphs.txt | $(AFTER_DEPS)
	@mkdir -p $(@D)
	LC_ALL=C awk -f $< $(HERSHEY_FONTS)/rowmans.jhf $(HERSHEY_FONTS)/greeks.jhf $(FONT)/glyphs.txt >$@
