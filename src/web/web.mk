# The playground. Its style and scripts go inside the page, because only `/` is open when a token
# is set, and the page goes inside the program.
WEB := src/web
WEB_SCRIPTS := $(addprefix $(WEB)/,request.js transport.js gestures.js camera.js panel.js main.js)
WEB_OBJECT := $(call objects,$(BUILD)/web/page.c)

PROGRAM_OBJECTS += $(WEB_OBJECT)
$(PROGRAM): $(WEB_OBJECT)

# The policy lets the page run its own inline text and no other. In the page, that text starts with
# the line break after its tag.
web_hash = 'sha256-$$({ echo; cat $(1); } | sha256sum | cut -c1-64 | tr a-f A-F | basenc -d --base16 | base64)'
WEB_POLICY = default-src 'none'; script-src $(call web_hash,$(WEB_SCRIPTS)); \
	style-src $(call web_hash,$(WEB)/style.css); img-src blob: data:; connect-src 'self'; \
	base-uri 'none'; form-action 'none'; frame-ancestors 'none'

$(BUILD)/web/page.html: $(WEB)/index.html $(WEB)/style.css $(WEB_SCRIPTS)
	@mkdir -p $(@D)
	sed -e '/^<style>$$/r $(WEB)/style.css' $(WEB_SCRIPTS:%=-e '/^<script type="module">$$/r %') $< >$@

$(BUILD)/web/page.c: $(BUILD)/web/page.html src/web/web.mk
	@{ echo '#include <stddef.h>'; \
	echo "const char web_policy[] = \"$(WEB_POLICY)\";"; \
	echo 'const unsigned char web_page[] = {'; od -An -v -tu1 $< | sed 's/[0-9]\+/&,/g'; echo '};'; \
	echo 'const size_t web_page_size = sizeof web_page;'; } >$@
