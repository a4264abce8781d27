# The playground's checks. Their tools come from npm, and are kept under build/.
# A Node.js from elsewhere brings its own npm, and conflicts with Debian's.
PACKAGES_web-lint = $(if $(shell command -v npm),,nodejs npm)
PACKAGES_browser-test = $(PACKAGES_web-lint) chromium curl
NODE_TOOLS := build/node/node_modules

.PHONY: browser-test web-lint

$(NODE_TOOLS): tests/package.json tests/package-lock.json | $(AFTER_DEPS)
	mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

browser-test: $(PROGRAM) $(NODE_TOOLS) ## test the playground in Chromium; screenshots go to build/screenshots/
	NODE_PATH=$(abspath $(NODE_TOOLS)) node --test-reporter=spec tests/browser/playground.test.js

web-lint: $(NODE_TOOLS) ## type-check the playground's scripts
	$(NODE_TOOLS)/.bin/tsc --project tests/browser
