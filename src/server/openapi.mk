# The assembler includes it, so the compiler's dependency file does not name it.
$(BUILD)/obj/src/server/openapi.o: src/server/openapi.json
