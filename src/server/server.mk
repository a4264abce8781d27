# The assembler includes it, so the compiler's dependency file does not name it.
$(BUILD)/obj/src/server/routes/openapi.o: src/server/routes/openapi.json
