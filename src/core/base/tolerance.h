/* The tolerances of the geometry, each with its reason.
 *
 * None is an absolute length, since a mesh may be in any unit. A mesh's "size" is the diagonal of
 * its bounding box, or less if nearly all of its faces are in one tiny spot. A "drawing's size" is
 * that diagonal on the canvas, or the canvas's longer side if that is less. */
#ifndef WF_BASE_TOLERANCE_H
#define WF_BASE_TOLERANCE_H

/* ---- How far a mesh's coordinates can be trusted: see surface/precision.h ---- */

/* Of the size: the least that a vertex is taken to be off. Most meshes have been floats at some
 * time, and this is about ten of a float's steps. */
constexpr double WF_LEAST_ROUNDING = 1e-6;
/* Of the distance from the origin: the rounding of a double, and of a float, after a few sums. */
constexpr double WF_DOUBLE_ROUNDING = 1e-15;
constexpr double WF_FLOAT_ROUNDING = 1.5e-7;
/* Of the size: the most that floats far from the origin are forgiven. More would eat thin walls. */
constexpr double WF_MOST_FLOAT_ROUNDING = 3e-5;
/* Of the size: the most that a text file's few digits are forgiven. It is a pixel in 1000. */
constexpr double WF_MOST_TEXT_ROUNDING = 1e-3;
/* Numbers with fewer decimals than this, and also fewer digits than this, are taken as exact: they
 * were designed so, and no exporter rounds that coarsely. */
enum { WF_FEWEST_ROUNDED_DECIMALS = 3, WF_FEWEST_ROUNDED_DIGITS = 5 };
/* Of the size: a gap up to this wide was not meant, and is closed. It is 0.01 px in 1000. */
constexpr double WF_HAIRLINE = 1e-5;

/* ---- Mending ---- */

/* In tolerances: a triangle lower than this may owe its normal to rounding. */
constexpr double WF_THIN_TOLERANCES = 2.0;
/* In tolerances: a triangle lower than this has no area, and no normal at all. */
constexpr double WF_FLAT_TOLERANCES = 1e-7;
/* A triangle is a sliver if its height is at most this share of its base. */
constexpr double WF_SLIVER_RATIO = 1e-2;
/* 1 - cos(10 degrees): a thin sliver that is tilted more against its neighbour fills a crack. */
constexpr double WF_FILLER_TILT = 0.015;
/* As wf_bend measures it: two faces within 2 degrees of each other are folded shut. */
constexpr float WF_FOLDED_SHUT = 3.999F;
/* Likewise: a sliver within 30 degrees of that may be shut but for rounding. */
constexpr float WF_TURNED_BACK = 3.73F;
/* Of the size: a sliver up to this wide that is folded shut was not meant. It is 0.2 px in 1000. */
constexpr double WF_WIDEST_PLEAT = 2e-4;

/* ---- Triangulating ---- */

/* A triangle with less than this share of its quad's area, or of its base squared, comes from
 * corners that were in line before a file rounded them. Other cuts are tried first. */
constexpr double WF_NEARLY_IN_LINE = 1e-4;
/* Divided by the number of corners: the least turn at each for a polygon to be surely convex. */
constexpr double WF_CLEAR_TURN = 1e-3;

/* ---- Recovering faces: see surface/faces/recovery.h ---- */

/* Of the size: the least and the most that a vertex is taken to be off its face by rounding. With
 * more, a gentle curve would pass for a plane. */
constexpr double WF_LEAST_FIT = 1e-6;
constexpr double WF_MOST_NOISE = 5e-5;
/* Of the size: how far off a face an exporter may put the vertices of an edge that it only
 * approximates. */
constexpr double WF_FIT_LEEWAY = 2e-5;
/* The sine of 2 degrees: faces whose normals differ by less are tangent. */
constexpr double WF_LEAST_SHARP = 0.035;
/* Of their sum: curvatures that differ by less cannot be told apart in the part's reflections. */
constexpr double WF_LEAST_JUMP = 0.1;
/* Of the size: no exporter lets a facet sag further from a curve, so such a bend is an edge. */
constexpr double WF_MOST_SAG = 1.0 / 200;

/* ---- Choosing lines ---- */

/* In radians: an angle this close to `crease` is no crease. Otherwise a twelve-sided prism, whose
 * faces meet at just 30 degrees, would show creases at the whim of rounding. */
constexpr double WF_CREASE_SLACK = 2e-4;
/* As wf_bend measures it: a face within a quarter of a degree of another doubles it. */
constexpr float WF_DOUBLED = 3.99998F;

/* Of a mesh's rounding: a corner this close to a face of its own shell is in that face's plane. It
 * allows only for the rounding of doubles. */
constexpr double WF_SELF_SEAM_TOLERANCES = 1e-3;
/* Of the size: a crowd of slivers this close to one plane has no seams. It is 0.2 px in 1000. */
constexpr double WF_NEARLY_FLUSH = 2e-4;

/* ---- Sections ---- */

/* Of the size: solids that overlap by no more than a few times this only touch. It is a float's
 * step or two, and well below a speck, so that a cap's borders still join. */
constexpr double WF_TOUCHING = 2e-7;
/* Of the size: a contour still closes across a crack this wide, as between faces that were meshed
 * apart. It is a pixel in 1000, so a hole that can be seen is left open. */
constexpr double WF_CRACK = 1e-3;
/* Of a solid's volume: how much rounding may change that from one copy to another. */
constexpr double WF_SAME_VOLUME = 1e-4;

/* ---- Measuring for dimensions ---- */

/* Of the size: two measured lengths this close are one. It is twice a hairline. */
constexpr double WF_SAME_LENGTH = 2e-5;
/* Of a radius, or in radians: fits to two pieces of one cylinder differ by less than this. */
constexpr double WF_SAME_RADIUS = 2e-3;
/* In radians: an axis this close to a direction lies along it. Six digits give no better. */
constexpr double WF_SAME_DIRECTION = 2e-4;

/* ---- Projecting ---- */

/* Of the mesh's size, or of the eye's distance if that is less: the near plane's gap to the eye. */
constexpr double WF_NEAR_GAP = 1e-6;
/* Of the eye's distance: the least such gap, so that it survives being subtracted from that. */
constexpr double WF_LEAST_NEAR_GAP = 1e-12;
/* Of the values that went in: the error of one projected coordinate. An extent or a turn within
 * it counts as zero, so a face that is meant to be edge-on is. */
constexpr double WF_PROJECTION_NOISE = 1e-14;
/* Of the canvas: a point this far outside is moved onto its border, so that a line along the
 * border is not lost when there is no margin. */
constexpr double WF_CANVAS_SNAP = 1e-11;

/* ---- Hiding and tidying lines: see hide/sight.h ---- */

/* Of the canvas: a corner this close to a line is on it. It is well above the projection's noise,
 * so that all the triangles at a corner agree. */
constexpr double WF_CANVAS_ROUNDING = 1e-12;
/* Of the drawing's size: lines this close coincide. It is the same however the mesh was saved, so
 * that every copy of a model has the same lines. */
constexpr double WF_ON_LINE = 4e-6;
/* Times that: how far apart they may be in a close-up, which magnifies their rounding. */
constexpr double WF_MOST_MAGNIFIED = 8;
/* Of the drawing's size: a shorter gap or stub is rounding, and is closed or dropped. */
constexpr double WF_SPECK = 6e-6;
/* In radians: lines that cross at a smaller angle coincide for as long as they are that close. */
constexpr double WF_SHALLOW_CROSSING = 1e-3;
/* In radians: a line that turns by less is straight. Its chord is within half of WF_ON_LINE. */
constexpr double WF_STRAIGHT = 8e-6;
/* Of the distance at which lines coincide: ends this close differ only by rounding. */
constexpr double WF_SAME_POINT = 0.03;
/* Of the least rounding, and in specks: a line that takes this far to sink this deep into a face
 * grazes it, and rounding decides where it goes behind. It is drawn on until it is that deep. */
constexpr double WF_GRAZING_DEPTH = 0.125;
constexpr double WF_GRAZING_SPECKS = 5;
/* Of the drawing's size: a shorter stroke with a loose end is stipple, on a scan. */
constexpr double WF_LONGEST_STRAY = 0.015;
/* A face seen nearly edge-on spreads its tolerance over much depth, but by no more than this
 * factor. Without a bound, such a face would hide nothing. */
constexpr double WF_MAX_SLOPE = 1000.0;
/* Of a dash's period: a dash that only rounding would begin is a stray dot on the paper. */
constexpr double WF_DASH_SLACK = 1e-9;

/* ---- Spatial indexes, which must never rule out too much ---- */

/* Of a value: the margin by which a bound that is kept as a float is widened. */
constexpr double WF_FLOAT_MARGIN = 1e-6;
/* Of a BVH's size: the same for the bounds of a k-DOP, which are doubles. */
constexpr double WF_KDOP_MARGIN = 1e-12;

#endif
