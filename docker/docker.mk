PACKAGES_image-test := curl python3 podman mmdebstrap
PACKAGES_rolling-test := curl python3 nginx

.PHONY: image-test rolling-test

image-test: | $(AFTER_DEPS) ## build both container images and call them
	PYTHONPATH=tests/http:tests/cad python3 tests/deploy/test_image.py

rolling-test: $(PROGRAM) ## restart replicas behind nginx under load
	PYTHONPATH=tests/http:tests/bench python3 tests/deploy/test_replicas.py
