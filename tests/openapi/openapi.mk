PACKAGES_openapi-test = curl python3

.PHONY: openapi-test

openapi-test: $(PROGRAM) $(NODE_TOOLS) ## validate /openapi.json, and real answers against it
	NODE_PATH=$(abspath $(NODE_TOOLS)) PYTHONPATH=tests/http \
		python3 -m unittest discover -s tests/openapi
