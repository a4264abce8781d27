# The pictures in the manual. Their lines are a mid-tone on no background, so that they read on
# both light and dark pages.
.PHONY: gallery

GALLERY_STYLE := --width 240 --background none --stroke '\#4a82d0' --stroke-width 1.25
PULLEY := docs/examples/pulley.3mf
MANUAL_STYLE := --width 480 --margin 6 --precision 1 --view iso --outline-width 2 --balloons

gallery: $(PROGRAM) ## redraw the pictures in docs/images/
	@mkdir -p docs/images
	$(PROGRAM) render cube -o docs/images/cube.svg $(GALLERY_STYLE) --d fit --margin 28
	$(PROGRAM) render torus -o docs/images/torus.svg $(GALLERY_STYLE) --d fit --hidden remove
	$(PROGRAM) render docs/examples/bracket.stl -o docs/images/bracket.svg $(GALLERY_STYLE) \
		--view iso
	$(PROGRAM) render docs/examples/bracket.stl -o docs/images/bracket-dashed.svg $(GALLERY_STYLE) \
		--view iso --hidden dash
	$(PROGRAM) render docs/examples/bracket.stl -o docs/images/bracket-shaded.png --width 480 \
		--background none --fill '#8fb3e8' --stroke '#1d3557' --stroke-width 1.5
	$(PROGRAM) render cube -o docs/images/lesson.svg $(GALLERY_STYLE) --labels index --axes 2 \
		--hidden dash --spin 72 --period 12 --precision 1
	$(PROGRAM) render torus -o docs/images/torus-hatch.svg $(GALLERY_STYLE) --d fit \
		--lines feature --hatch 3
	$(PROGRAM) render docs/examples/bracket.stl -o docs/images/bracket-slices.svg \
		$(GALLERY_STYLE) --slices 40 --tangent remove
	$(PROGRAM) render docs/examples/bracket.stl -o docs/images/bracket-sheet.svg --views auto \
		--title Bracket --block 'Material:PETG;Rev:B' --background white --precision 2
	$(PROGRAM) render $(PULLEY) -o docs/images/pulley-1.svg $(MANUAL_STYLE) --only base,bracket,screw \
		--highlight bracket,screw --move 'bracket:0,0,25;screw:0,0,60'
	$(PROGRAM) render $(PULLEY) -o docs/images/pulley-2.svg $(MANUAL_STYLE) --omit axle,collar \
		--highlight wheel,bush --move 'wheel,bush:0,0,70;bush:0,-50,0'
	$(PROGRAM) render $(PULLEY) -o docs/images/pulley-3.svg $(MANUAL_STYLE) \
		--highlight axle,collar --move 'axle:0,-60,0;collar:0,55,0'
	$(PROGRAM) render $(PULLEY) -o docs/images/pulley-section.svg --width 480 --precision 1 \
		--section x --theta -25deg --fill model
