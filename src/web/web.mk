# The playground. Its style, scripts and example models go inside the page, because only `/` is
# open when a token is set, and the page goes inside the program.
WEB := src/web
WEB_EXAMPLES := docs/examples/bracket.stl docs/examples/pulley.3mf
# Each comes after those whose constants and classes it uses as it loads.
WEB_SCRIPTS := $(sort $(wildcard $(WEB)/state/*.js $(WEB)/server/*.js)) \
	$(patsubst %,$(WEB)/controls/%.js,control widgets partlist viewpoint assembly lines shading \
		paper lesson groups) \
	$(sort $(wildcard $(WEB)/view/*.js)) $(WEB)/main.js
WEB_OBJECT := $(call objects,src/server/routes/playground.c)

$(WEB_OBJECT): $(BUILD)/web/page.html $(BUILD)/web/policy.txt
lint: $(BUILD)/web/page.html $(BUILD)/web/policy.txt

# The modules become one by losing their imports, so no two may have a top-level name in common.
$(BUILD)/web/script.js: $(WEB_SCRIPTS)
	@mkdir -p $(@D)
	sed -e '/^import /{' -e ':more' -e '/;$$/d' -e 'N' -e 'b more' -e '}' $^ >$@

$(BUILD)/web/examples.html: $(WEB_EXAMPLES) $(WEB)/web.mk
	@mkdir -p $(@D)
	for model in $(WEB_EXAMPLES); do \
		echo "<script type=\"application/gzip\" data-example=\"$${model##*/}\">"; \
		gzip -9n <$$model | base64; echo '</script>'; done >$@

$(BUILD)/web/page.html: $(WEB)/index.html $(WEB)/style.css $(BUILD)/web/script.js $(BUILD)/web/examples.html
	sed -e '/^<style>$$/r $(WEB)/style.css' -e '/^<!-- examples -->$$/r $(@D)/examples.html' \
		-e '/^<script type="module">$$/r $(@D)/script.js' $< >$@

# The policy lets the page run its own inline text and no other. In the page, that text starts with
# the line break after its tag.
web_hash = 'sha256-$$({ echo; cat $(1); } | sha256sum | cut -c1-64 | tr a-f A-F | basenc -d --base16 | base64)'
WEB_POLICY = default-src 'none'; script-src $(call web_hash,$(BUILD)/web/script.js); \
	style-src $(call web_hash,$(WEB)/style.css); img-src blob: data:; connect-src 'self'; \
	base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'

$(BUILD)/web/policy.txt: $(BUILD)/web/script.js $(WEB)/style.css $(WEB)/web.mk
	@printf %s "$(WEB_POLICY)" >$@
