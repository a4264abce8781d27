# The playground's checks. Their tools come from npm, and are kept under build/.
PACKAGES_browser-test = chromium firefox-esr nginx curl
NODE_TOOLS := build/node/node_modules

# `ONLY=token` runs the tests with that in their names.
BROWSER_TEST = NODE_PATH=$(abspath $(NODE_TOOLS)) node --test-reporter=spec \
	$(if $(ONLY),--test-name-pattern='$(ONLY)') tests/browser/all.js

PRETTIER = $(NODE_TOOLS)/.bin/prettier --print-width 100 'src/web/**/*.js' 'tests/browser/**/*.js'

.PHONY: browser-test web-lint web-format

$(NODE_TOOLS): tests/package.json tests/package-lock.json | $(AFTER_DEPS)
	mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --engine-strict --ignore-scripts --no-audit --no-fund
	touch $@

browser-test: $(PROGRAM) $(NODE_TOOLS) ## test the playground in Chromium, in Firefox and behind nginx
	BROWSER=chromium $(BROWSER_TEST)
	BROWSER=firefox $(BROWSER_TEST)
	BROWSER=chromium THROUGH=nginx $(BROWSER_TEST)

web-lint: $(NODE_TOOLS) ## check the types and the format of the playground's scripts
	$(NODE_TOOLS)/.bin/tsc --project tests/browser
	$(PRETTIER) --check

web-format: $(NODE_TOOLS) ## format them in place
	$(PRETTIER) --write --log-level warn
