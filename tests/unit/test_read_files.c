/* OBJ, STL, PLY and OFF as they are really saved, and the recognition of formats. */
#include "reading.h"

#include "core/read/detect.h"

#include <stdlib.h>

#define POINTS "v 0 0 0\nv 2 0 0\nv 0 1 0\n"

static void reads_obj(void **) {
    const wf_text triangles[] = {
        BYTES(POINTS "f 1 2 3"),
        BYTES(POINTS "f -3 -2 -1\n"),
        BYTES(POINTS "fo 1 2 3\n"),
        BYTES("f 1 2 3\n" POINTS),
        BYTES(POINTS "vt 0 0\nvn 0 0 1\nvp 1\nf 1/1/1 2/1/1 3/1/1"),
        BYTES(POINTS "f 1//-1 2//-1 3//-1 \n"),
        BYTES(POINTS "f 1// 2// 3//"),
        BYTES("\xEF\xBB\xBFV 0 0 0\r\nV 2 0 0\r\n\xEF\xBB\xBFV 0 1 0\r\nF 1 2 3\r\n\x1A"),
        BYTES("v 0 0 0\rv 2 0 0\rv 0 1 0\rf 1 2 3\r\0\0"),
        BYTES("\n  v\t0  0\t0 \n\n\tv +2. .0 0e0# two\nv 0 1E+00 0 # three\nf  1\t2 3#\n"),
        BYTES("v 0 0 0 1\nv 2 0 0 0.5 1e-3 nan\nv 0 1 0 255 0 0 255\nf 1 2 3\n"),
        BYTES("v 0 \\\n0 0\nv 2 0 0\nv 0 1\\ \r\n 0\nf\\\n1 2\\\n3\n"),
        BYTES("# C:\\models\\\nv 0 0 0\nmtllib C:\\m\\\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"),
        BYTES("# \xFF\xFE\0 caf\xE9\ng f 1 \x80\nusemtl \0\n" POINTS "s off\np 1\nf 1 2 3\n"),
        BYTES("Exported by hand\nvertices_follow\n" POINTS "faces:\nf 1 2 3\n"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(triangles); i++)
        expect_mesh(triangles[i], TRIANGLE);
    expect_mesh(BYTES(POINTS "f 1 2 3\nv 5 5 5\nf 1 2 -1 3\nf 3 2 1\nl 1/1 2/2 -1\n"),
                "0,0,0 2,0,0 0,1,0 5,5,5 f0,1,2 f0,1,3,2 f2,1,0 e0,1 e1,3");
    expect_mesh(
        BYTES("# Blender3D v245 OBJ File: lamp.blend\n" POINTS "f 1 2 3\nf 3 -3\nf 3 2 1\n"),
        TRIANGLE " f2,1,0 e2,0");
}

/* Runs of plain lines have a reader of their own, which must give way at any other line. */
static void reads_runs_of_obj_lines(void **) {
#define IN_A_RUN(lines)                                                                            \
    POINTS "f 1 2 3\nf 1 2 3\n" lines "f 3 2 1\n"                                                  \
           "# The plain reader leaves the last few dozen bytes of a file to the general one.\n"
#define RUN_WITH(faces) TRIANGLE " f0,1,2 " faces " f2,1,0"
    expect_mesh(BYTES(IN_A_RUN("f 2/1/1 3//1 1/1\r\nf 2 1 3\r")), RUN_WITH("f1,2,0 f1,0,2"));
    expect_mesh(BYTES(IN_A_RUN("f 2 3 -3\nf 2 1 3 # note\n")), RUN_WITH("f1,2,0 f1,0,2"));
    expect_mesh(BYTES(IN_A_RUN("f 2 3 000000001\nf 2 1 3 1\n")), RUN_WITH("f1,2,0 f1,0,2,0"));
    expect_broken(IN_A_RUN("f 1 2 3\nf 1 4 3\n"), "line 7: vertex 4 does not exist");
    expect_broken(IN_A_RUN("f 1 2 100000003\n"), "line 6: vertex 100000003 does not exist");
    expect_broken(IN_A_RUN("f 1 0 3\n"), "line 6: vertex 0 does not exist");
    expect_broken(IN_A_RUN("f 1 2 3x\n"), "line 6: expected a vertex index");
    expect_broken(IN_A_RUN("v 1 2 3\nv 1 2 1e61\n"), "line 7: expected a coordinate");
}

static void refuses_broken_obj(void **) {
    expect_broken(POINTS "f 1 2 4\n", "line 4: vertex 4 does not exist; there are 3");
    expect_broken(POINTS "f 1 2 4294967299\n", "line 4: vertex 4294967299 does not exist");
    expect_broken(POINTS "l 1 -4\nv 1 1 1\n",
                  "line 4: vertex -4 does not exist; there are 3 before");
    expect_broken(POINTS "f 0 1 2\n", "line 4: vertex 0 does not exist; OBJ indices start at 1");
    expect_broken(POINTS "f 1 \\\n2 3.5\n", "line 5: expected a vertex index but found '3.5'");
    expect_broken(POINTS "f 1 2",
                  "line 4: a face needs 3 or more vertices but has 2; the file may");
    expect_broken(POINTS "f 1 2\nf 1 2 3\n", "line 4: a face needs 3 or more vertices but has 2");
    expect_broken("# Blender\n" POINTS "f 1 2", "line 5: a face needs 3 or more vertices");
    expect_broken(POINTS "f", "line 4: a face needs");
    expect_broken(POINTS "l 1\n", "line 4: a line needs 2");
    expect_broken(POINTS "f 1/1/1 2/1/1 3/1", "line 4: the file is cut off at '3/1'");
    expect_broken(POINTS "f 1//1 2//1 3//", "line 4: the file is cut off");
    expect_broken(POINTS "v 1 2", "but the file is cut off");
    expect_broken("v 0 0 0\r\nv 1 2\r\n", "line 2: expected a coordinate");
    expect_broken("v 0 0 0\rv 1 nan 2\r", "line 2: expected a coordinate (a finite number");
    expect_broken("v 1e999 0 0\n", "'1e999'");
    expect_broken("v 1e61 0 0\n", "at most 1e60");
    expect_broken("v 1,5,2 0 0\n", "put blanks between numbers");
    expect_broken("v 1,000.5 0 0\n", "put blanks between numbers");
    expect_broken("v 0 0 0 v 1 1 1\n", "line 1: expected a number or the end of the line");
    expect_broken(POINTS "surf 0 1 0 1 1 2 3\n", "line 4: free-form surfaces");
    expect_broken("# nothing\n", "empty");
}

#define FACET                                                                                      \
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\nendloop\n"          \
    "endfacet\n"

static void reads_text_stl(void **) {
    const wf_text triangles[] = {
        BYTES("solid\n" FACET "endsolid"),
        BYTES("\xEF\xBB\xBFsolid facet \xE9\0\n" FACET
              "endsolid vertex\nsolid empty\nendsolid\n\0"),
        BYTES("solid a\ncolor 1 0 0\n" FACET "end solid\nThank you\n"),
        BYTES(" SOLID\rFACET NORMAL -1.#IND nan 0\rOUTER LOOP\rVERTEX 0 0 0\rVertex\t2E+000 0 0\r"
              "VERTEX 0 1 0\rEND LOOP\rEND FACET\rENDSOLID\r"),
        BYTES("solid\nfacet outer loop vertex 0 0 0 vertex 2 0 0 vertex 0 1 0 endloop endfacet "
              "endsolid"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(triangles); i++)
        expect_mesh(triangles[i], TRIANGLE);
    expect_mesh(BYTES("solid\n" FACET "endsolid\nsolid\n" FACET "endsolid\n"), TRIANGLE " f0,1,2");
    expect_broken("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nendloop\n",
                  "line 6: expected 'vertex' (a facet needs 3) but found 'endloop'");
    expect_broken("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 inf 0\n", "line 4");
    expect_broken("solid\n" FACET "fecet\nendsolid\n", "line 9: expected 'facet' or 'endsolid'");
    expect_broken("solid\n" FACET, "expected 'endsolid' but the file is cut off");
    expect_broken("solid\nendsolid\n", "no triangles");
}

static void reads_binary_stl(void **) {
    static const char *const headers[] = {"",    "solid a\nfacet", "ply\n",    "{",
                                          "OFF", "v 1 2 3\n",      "\xFF\xFE", "ISO-10303-21"};
    const float facet[] = {NAN, NAN, NAN, 0, 0, 0, 2, 0, 0, 0, 1, 0};
    char file[200] = {[80] = 1};
    memcpy(file + 84, facet, sizeof facet);
    for (size_t i = 0; i < WF_COUNT_OF(headers); i++) {
        strncpy(file, headers[i], 80);
        expect_mesh((wf_text){file, 134}, TRIANGLE);
        expect_mesh((wf_text){file, sizeof file}, TRIANGLE);
    }
    for (size_t i = 0; i < 2; i++) {
        strncpy(file, i ? "solid part" : "part", 80);
        file[80] = 0;
        expect_mesh((wf_text){file, 134}, TRIANGLE);
        file[80] = 3;
        expect_error((wf_text){file, 134}, WF_ERROR_MESH, "counts 3 triangles, but there are 1");
        expect_error((wf_text){file, 100}, WF_ERROR_MESH, "cut off at byte 100");
    }
    memset(file + 80, 0xFF, 4);
    expect_error((wf_text){file, 134}, WF_ERROR_MESH, "counts 4294967295 triangles");
    memcpy(file + 80, &(uint32_t){1}, 4);
    memcpy(file + 100, &(float){INFINITY}, 4);
    expect_error((wf_text){file, 134}, WF_ERROR_MESH, "triangle 0, at byte 84");
}

#define PLY(format) "ply\nformat " format " 1.0\n"
#define XYZ(type)                                                                                  \
    "element vertex 3\nproperty " type " x\nproperty " type " y\nproperty " type " z\n"
#define FACES "element face 1\nproperty list uchar int vertex_indices\n"
#define ROWS "0 0 0\n2 0 0\n0 1 0\n"
#define BYTE_ROWS "\0\0\0\2\0\0\0\1\0"
#define BYTE_FACE "\3\0\0\0\0\1\0\0\0\2\0\0\0"

/* Facet i has the corner (i + 1, 0, 0). Returns the size. */
static size_t write_facets(char *file, uint32_t declared, size_t count, const uint16_t *attributes,
                           bool skips) {
    size_t size = 84;
    memset(file, ' ', 80);
    memcpy(file + 80, &declared, 4);
    for (size_t i = 0; i < count; i++) {
        const float facet[] = {0, 0, 1, 0, 0, 0, (float)i + 1, 0, 0, 0, 1, 0};
        memcpy(file + size, facet, sizeof facet);
        memcpy(file + size + 48, &attributes[i], 2);
        memset(file + size + 50, 0x5A, skips ? attributes[i] : 0);
        size += 50 + (size_t)(skips ? attributes[i] : 0);
    }
    return size;
}

static void finds_all_binary_facets(void **) {
    static const uint16_t attributes[][3] = {
        {0, 0, 0}, {4, 4, 4}, {0, 7, 0}, {50, 25, 25}, {1, 0, 0}};
    const wf_text trailers[] = {
        BYTES(""),
        BYTES("\n"),
        {(char[120]){}, 120},
        BYTES("0000 1111 2222 3333 4444 5555 6666 7777 8888 9999 0000 1111 2222 3333")};
    for (size_t i = 0; i < WF_COUNT_OF(attributes); i++)
        for (size_t k = 0; k < WF_COUNT_OF(trailers); k++)
            for (uint32_t declared = 1; declared <= 3; declared++)
                for (int skips = 0; skips < 2; skips++) {
                    char file[512];
                    size_t size = write_facets(file, declared, 3, attributes[i], skips);
                    memcpy(file + size, trailers[k].data, trailers[k].size);
                    expect_mesh((wf_text){file, size + trailers[k].size},
                                "0,0,0 1,0,0 0,1,0 2,0,0 3,0,0 f0,1,2 f0,3,2 f0,4,2");
                }
    char file[512];
    expect_error((wf_text){file, write_facets(file, 3, 3, attributes[3], true) - 40}, WF_ERROR_MESH,
                 "cut off");
}

static void reads_decimal_commas(void **) {
    const char *const expected = "0,0,0 2.5,0,0 0,-0.125,1000 f0,1,2";
    expect_mesh(BYTES("v 0,0 0 0\nv 2,50 0 0 0,5 1,0e+00 1\nv 0 -0,12500000000000000000000001 "
                      "1,0E3\nvn 0,1 0 0\nf 1 2 3"),
                expected);
    expect_mesh(BYTES("OFF\n3 1 0\n0 0 0\n2,5 0 0\n0 -1,25e-1 1000,0\n3 0 1 2\n"), expected);
}

static wf_mesh read_finished(wf_context *context, const char *text) {
    wf_mesh mesh = {};
    assert_true(read_mesh(context, wf_text_of(text), WF_FORMAT_DETECT, &mesh, &(wf_options){}));
    assert_true(wf_mesh_finish(context, &mesh));
    return mesh;
}

static void notes_how_finely_numbers_are_written(void **state) {
    const struct {
        const char *text;
        int decimals, digits;
    } cases[] = {
        {"v 0 10 200\n", 0, 3},
        {"v 0.000 -12.500 1.25 0.123456789\nvn 0.1234567 0 1\n", 3, 5},
        {"v 106.389 0.00123457 5\n", 8, 6},
        {"v 1.025000e+01 0 1,5e-3\n", 5, 7},
        {"v 0.33333333333333333333333 0 0\n", 23, 19},
        {"OFF 1 0 0\n1.50 0 0\n", 2, 3},
        {"solid\nfacet normal 0.123456 0 0\nvertex 0 0 0.5\nvertex 20.5 0 0\nvertex 0 1 "
         "0\nendfacet\nendsolid",
         1, 3},
        {"{\"vertices\":[0.5,1,2]}", 0, 0},
    };
    for (size_t i = 0; i < WF_COUNT_OF(cases); i++) {
        wf_mesh mesh = read_finished(*state, cases[i].text);
        assert_int_equal(mesh.decimals, cases[i].decimals);
        assert_int_equal(mesh.digits, cases[i].digits);
    }
}

static void faces_of_no_area_set_no_bounds(void **state) {
#define FAR "v 9e6 0 0\nv 8e6 1 1\nv 7e6 2 2\n"
    const char *const strays[] = {POINTS FAR "f 4 4 4\nf 1 2 3\n", POINTS FAR "f 1 2 3\nf 1 4 1\n",
                                  POINTS FAR "f 1 2 3\nf 4 5 6\n",
                                  POINTS FAR "f 1 1 2 3\nf 4 5 6 5\n"};
    for (size_t i = 0; i < WF_COUNT_OF(strays); i++)
        assert_near(read_finished(*state, strays[i]).bounds.high.x, 2, 0);
    const char *const others[] = {POINTS FAR "f 1 2 3\nl 1 4\n", POINTS FAR "f 1 2 4\n",
                                  POINTS FAR "f 1 2 3\nv 9e6 9 0\nv 9e6 0 9\nf 4 7 8\n"};
    for (size_t i = 0; i < WF_COUNT_OF(others); i++)
        assert_near(read_finished(*state, others[i]).bounds.high.x, 9e6, 0);
}

static void reads_ply(void **) {
    const wf_text triangles[] = {
        BYTES(PLY("ascii") "comment end_header\nMade by me\n" XYZ("float") FACES "end_header\n" ROWS
                                                                                 "3 0 1 2"),
        BYTES(PLY("ascii") FACES XYZ("float64") "end_header \r\n\r\n 3 0.0 1 2 \r\n" ROWS),
        BYTES(PLY("ascii") "element camera 1\nproperty float x\nelement nothing 5\n"
                           "element vertex 3\nproperty int z\nproperty list char float uv\n"
                           "property short Y\nproperty float nx\nproperty double x\n"
                           "element face 1\nproperty uchar red\n"
                           "property list int uint vertex_index\nend_header\n"
                           "7\n0 0 0 nan 0\n0 2 .5 .5 0 1 2\n0 1 9 1 1 0\n255 3 0 1 2\n"),
        BYTES(PLY("binary_little_endian") XYZ("uint8") FACES "end_header\n" BYTE_ROWS BYTE_FACE),
        BYTES("ply\rformat binary_little_endian 1.0\relement pad 1\rproperty char a\r" XYZ("char")
                  FACES "end_header\r\n" BYTE_ROWS BYTE_FACE),
        BYTES("ply\r\nformat binary_little_endian 1.0\r\nelement pad 1\r\nproperty char a\r\n" XYZ(
            "char") FACES "end_header\r\n\n" BYTE_ROWS BYTE_FACE "\n"),
        BYTES(PLY("binary_big_endian") "element vertex 3\nproperty double x\nproperty float y\n"
                                       "property short z\nelement face 1\n"
                                       "property list ushort ushort vertex_indices\n"
                                       "property list uchar float uv\nend_header\n"
                                       "\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                       "\x40\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                       "\0\0\0\0\0\0\0\0\x3F\x80\0\0\0\0"
                                       "\0\3\0\0\0\1\0\2\1abcd"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(triangles); i++)
        expect_mesh(triangles[i], TRIANGLE);
    expect_mesh(BYTES(PLY("binary_big_endian") "element vertex 1\nproperty char x\n"
                                               "property short y\nproperty uint z\nend_header\n"
                                               "\xFF\xFF\xFE\0\0\1\0"),
                "-1,-2,256");
    expect_mesh(BYTES(PLY("ascii") XYZ("float") "element edge 2\nproperty int vertex1\n"
                                                "property int vertex2\nproperty uchar red\n"
                                                "end_header\n" ROWS "0 1 9\n1 2 9\n"),
                "0,0,0 2,0,0 0,1,0 e0,1 e1,2");
    expect_mesh(BYTES(PLY("ascii") XYZ("float") "element tristrips 1\n"
                                                "property list int int vertex_indices\n"
                                                "end_header\n" ROWS "9 0 1 2 0 1 -1 2 1 0\n"),
                TRIANGLE " f2,1,0 f2,0,1 f2,1,0");
}

static void refuses_broken_ply(void **) {
    expect_broken(PLY("ascii") XYZ("float") FACES "end_header\n" ROWS "3 0 1 3\n",
                  "line 13: face 0: vertex 3 does not exist; there are 3");
    expect_broken(PLY("ascii") XYZ("float") FACES "end_header\n" ROWS "3 0 1", "line 13");
    expect_broken(PLY("ascii") XYZ("float") FACES "end_header\n" ROWS "-3 0 1 2", "negative");
    expect_broken(PLY("ascii") XYZ("float") FACES "end_header\n" ROWS,
                  "its header counts 1 of 'face', but there are 0");
    expect_broken(PLY("binary_little_endian") XYZ("char") FACES "end_header\n" BYTE_ROWS "\3\0\0",
                  "cut off at byte");
    expect_broken(PLY("binary_big_endian") XYZ("char") FACES "end_header\n" BYTE_ROWS BYTE_FACE,
                  "vertex 16777216 does not exist");
    expect_broken(PLY("binary_big_endian") "element vertex 999999999999999999\nproperty char x\n"
                                           "property char y\nproperty char z\nend_header\n123",
                  "but there are 1");
    expect_broken(PLY("utf8") "end_header\n", "line 2: expected ascii");
    expect_broken(PLY("ascii") XYZ("real"), "line 4: expected a type");
    expect_broken(PLY("ascii") XYZ("float"), "expected 'end_header' but the file is cut off");
    expect_broken(PLY("ascii") "element vertex -1\n", "line 3: expected the element's count");
    expect_broken(PLY("ascii") "element vertex 1\nproperty float x\nend_header\n1\n",
                  "line 3: the element 'vertex' needs the properties x, y and z");
    expect_broken(PLY("ascii") XYZ("float") "element face 1\nproperty int a\nend_header\n",
                  "line 7: the element 'face' needs");
}

static void reads_off(void **) {
    const wf_text triangles[] = {
        BYTES("OFF\n3 1 0\n" ROWS "3 0 1 2"),
        BYTES("OFF3 1 3\n" ROWS "3 0 1 2 255 0 0\n"),
        BYTES("# first\r\noff # second\r\n\r\n3 1\r\n" ROWS "# third\r\n 3 0 1 2 # fourth\r\n"),
        BYTES("STCNOFF 3 1 0\n0 0 0 0 0 1 1 1 1 1 0 0\n2 0 0 0 0 1 1 1 1 1 0 0\n"
              "0 1 0 0 0 1 1 1 1 1 0 0\n3 0 1 2\n"),
        BYTES("4OFF\n3 1 0\n0 0 0 1\n4 0 0 2\n0 .5 0 .5\n3 0 1 2\n"),
        BYTES("nOFF\n2\n3 1 0\n0 0\n2 0\n0 1\n3 0 1 2\n"),
        BYTES("OFF BINARY\n\0\0\0\3\0\0\0\1\0\0\0\0"
              "\0\0\0\0\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3F\x80\0\0\0\0\0\0"
              "\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(triangles); i++)
        expect_mesh(triangles[i], TRIANGLE);
    expect_mesh(BYTES("OFF\n3 3 0\n" ROWS "1 0\n2 0 2\n3 0 1 2\n"), TRIANGLE " e0,2");
    expect_broken("OFF\n3 1 0\n" ROWS "3 0 1 -1\n", "line 6: face 0: vertex -1 does not exist");
    expect_broken("OFF\n3000000000 1 0\n" ROWS, "counts 3000000000 of 'vertex', but there are 3");
    expect_broken("OFF\nmany\n", "line 2: expected the vertex count but found 'many'");
    expect_broken("4OFF\n1 0 0\n1 1 1 0\n", "line 3: vertex 0: a coordinate divided by w");
    expect_broken("nOFF\n5\n", "5 dimensions");
}

static void recognises_cad_formats(void **) {
    assert_int_equal(wf_recognise(BYTES("ISO-10303-21;\nHEADER;\n")), WF_FORMAT_STEP);
    assert_int_equal(wf_recognise(BYTES("\xEF\xBB\xBF\r\n/* v 1 */ /**/\nISO-10303-21;")),
                     WF_FORMAT_STEP);
    assert_int_equal(wf_recognise(BYTES("SolidWorks starts an IGES file with 72 free columns and "
                                        "then its number.S      1\r\n")),
                     WF_FORMAT_IGES);
    assert_int_equal(wf_recognise(BYTES("# ISO-10303-21;\n" POINTS)), WF_FORMAT_OBJ);
}

static void reads_utf16(void **) {
    const char *const texts[] = {
        POINTS "f 1 2 3\r\n", "OFF 3 1 0\n0 0 0\n2 0 0\n0 1 0\n3 0 1 2",
        "solid\nfacet\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\nendfacet\nendsolid\n",
        "{\"vertices\":[0,0,0,2,0,0,0,1,0],\"faces\":[0,1,2]}"};
    for (size_t i = 0; i < 2 * WF_COUNT_OF(texts); i++) {
        char wide[256] = {};
        size_t low = i % 2, size = 2;
        wide[low] = '\xFF';
        wide[!low] = '\xFE';
        for (const char *c = texts[i / 2]; *c; c++, size += 2)
            wide[size + low] = *c;
        expect_mesh((wf_text){wide, size}, TRIANGLE);
        expect_error((wf_text){wide, size - 1}, WF_ERROR_MESH, "UTF-16 text is broken or cut off");
    }
}

static void names_other_formats(void **) {
    const struct {
        wf_text input;
        const char *name;
    } cases[] = {

        {BYTES("Kaydara FBX Binary  \0\x1A\0"), "FBX"},
        {BYTES("; FBX 7.4.0 project file\n"), "FBX"},
        {BYTES("  0\r\nSECTION\r\n  2\r\nHEADER\r\n"), "DXF"},
        {BYTES("<?xml version=\"1.0\"?>\n<COLLADA version=\"1.4.1\">\n"), "COLLADA"},
        {BYTES("BLENDER-v304REND"), ".blend"},
        {BYTES("#usda 1.0\n"), "USD"},
        {BYTES("#VRML V2.0 utf8\n"), "VRML"},
        {BYTES("\x89PNG\r\n\x1A\n"), "PNG image"},
        {BYTES("\xFF\xD8\xFF\xE0"), "JPEG image"},
        {BYTES("\x1F\x8B\x08\0"), "Content-Encoding: gzip"},
        {BYTES("<!DOCTYPE html>\n"), "HTML"},
        {BYTES("# Blender\nnewmtl steel\nKd 1 1 1\n"), "MTL"},
        {BYTES("\xFF\xFE\0\0v\0\0\0"), "UTF-32"},
        {BYTES("\0s\0o\0l\0i\0d\0 \0a\0\n"), "UTF-16"},
        {BYTES("vertices=0,0,0;1,1,1&edges=0,1"), "put it in the URL"},
        {BYTES("Dear reader,\n"), "no known format"},
        {BYTES("Office hours\n"), "no known format"},
        {BYTES("plywood, 3 sheets\n"), "no known format"},
    };
    for (size_t i = 0; i < WF_COUNT_OF(cases); i++)
        expect_error(cases[i].input, WF_ERROR_FORMAT, cases[i].name);
    expect_mesh(BYTES("# from ISO-10303-21 by way of <COLLADA\n" POINTS "f 1 2 3\n"), TRIANGLE);
    expect_broken("", "empty");
    expect_broken(" \r\n", "empty");

    uint64_t seed = 1, noise[64];
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < WF_COUNT_OF(noise); i++)
            noise[i] = random_bits(&seed);
        expect_error((wf_text){(const char *)noise, sizeof noise}, WF_ERROR_FORMAT, "the input is");
    }
}

static void obeys_the_format_option(void **) {
    wf_status status;
    char *text =
        describe_reading(BYTES("3 1 0\n" ROWS "3 0 1 2\n"), WF_FORMAT_OFF, nullptr, &status);
    assert_string_equal(text, TRIANGLE);
    free(text);
    text = describe_reading(BYTES(POINTS "f 1 2 3\n"), WF_FORMAT_PLY, nullptr, &status);
    assert_string_equal(text, "line 1: expected 'ply' but found 'v'");
    free(text);
}

static void notices_stripped_line_ends(void **) {
    expect_broken("v 0 0 0v 2 0 0v 0 1 0f 1 2 3", "--data-binary");
    expect_broken("v 0 0 0 v 2 0 0 v 0 1 0 f 1 2 3 ", "--data-binary");
    expect_broken("# Blenderv 0 0 0v 2 0 0v 0 1 0f 1 2 3", "--data-binary");
    expect_broken("o Cubev 0 0 0v 2 0 0v 0 1 0f 1 2 3", "--data-binary");
    expect_broken("solid a  facet normal 0 0 1    outer loop", "--data-binary");
    expect_broken("plyformat ascii 1.0element vertex 3", "--data-binary");
    expect_broken("OFF3 1 00 0 02 0 00 1 03 0 1 2", "--data-binary");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_obj),
        cmocka_unit_test(reads_runs_of_obj_lines),
        cmocka_unit_test(refuses_broken_obj),
        cmocka_unit_test(reads_text_stl),
        cmocka_unit_test(reads_binary_stl),
        cmocka_unit_test(finds_all_binary_facets),
        cmocka_unit_test(reads_decimal_commas),
        cmocka_unit_test(notes_how_finely_numbers_are_written),
        cmocka_unit_test(faces_of_no_area_set_no_bounds),
        cmocka_unit_test(reads_ply),
        cmocka_unit_test(refuses_broken_ply),
        cmocka_unit_test(reads_off),
        cmocka_unit_test(recognises_cad_formats),
        cmocka_unit_test(reads_utf16),
        cmocka_unit_test(names_other_formats),
        cmocka_unit_test(obeys_the_format_option),
        cmocka_unit_test(notices_stripped_line_ends),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}
