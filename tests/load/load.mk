PACKAGES_load-test := curl python3 time wrk

.PHONY: load-test

load-test: $(PROGRAM) ## put the server under load; LOAD="connections latency memory soak" picks parts
	@PYTHONPATH=tests/http:tests/bench python3 tests/load/load.py $(LOAD)
