# How well a part's edges are found in its mesh. See docs/lines.md.
FACES_SUPPORT := $(call objects,tests/faces/scoring.c tests/faces/sweep.c)

.PHONY: edge-scores unit-test_faces

unit-test: unit-test_faces
unit-test_faces: $(BUILD)/tests/test_faces
	$<

edge-scores: $(BUILD)/tests/edge_scores ## score the edges found in PARTS, each with its .json
	$< $(PARTS)

$(BUILD)/tests/test_faces $(BUILD)/tests/edge_scores: $(BUILD)/tests/%: \
		$(BUILD)/obj/tests/faces/%.o $(FACES_SUPPORT) $(UNIT_SUPPORT) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ -lcmocka $(CORE_LIBS) -o $@
