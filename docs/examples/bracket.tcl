# Makes bracket.stl, a bearing bracket in millimetres:  occt-draw -b -f bracket.tcl
pload MODELING XSDRAW

# The part is what three outlines have in common: an angle with a fillet, ...
profile angle O 0 40 0 P 0 -1 0 1 0 0 F -20 0 X 40 Y 6 X -27 C -6 90 Y 38 X -7
prism angle angle 0 -80 0
# ... a base with round corners, ...
profile plan O 0 0 -1 F -21 -32 X 31 C 10 90 Y 44 C 10 90 X -31
prism plan plan 0 0 52
# ... and a wall that tapers to the bearing.
dset run (32-8+8*cos(pi/6)-16*cos(pi/6))/sin(pi/6)
dset rise 34+16*sin(pi/6)-run*cos(pi/6)-8*sin(pi/6)
profile wall O -21 0 0 P 1 0 0 0 1 0 F -32 -1 X 64 Y rise+1 C 8 30 L run C 16 120 L run C 8 30
prism wall wall 42 0 0
bcommon part angle plan
bcommon part part wall

profile boss O 0 0 34 F -14 0 X 9 Y 10.5 C 1.5 90 X -4.5 C -2 90 X -1
revol boss boss 0 0 34 1 0 0 360
bfuse part part boss
profile bore O 0 0 34 F -21 0 X 17 Y 9.5 T -2 -2 X -15
revol bore bore 0 0 34 1 0 0 360
bcut part part bore
foreach y {-20 20} {
    profile hole O 8 $y 0 P 0 -1 0 1 0 0 F 0 -1 X 3.3 Y 5 X 2.2 Y 3 X -5.5
    revol hole hole 8 $y 0 0 0 1 360
    bcut part part hole
}
unifysamedom part part
incmesh part 0.05 -a 20
writestl part bracket.stl 1
exit
