/* The parts that each format names, with their instances and colours. */
#include "packing.h"
#include "reading.h"

#include <stdio.h>
#include <stdlib.h>

#define POINTS "v 0 0 0\nv 2 0 0\nv 0 1 0\n"
#define FACE "f 1 2 3\n"
#define FACET "facet\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\nendfacet\n"

static void obj_names_objects_and_groups(void **) {
    expect_parts(BYTES(POINTS FACE), "part | f0e0:0");
    expect_parts(BYTES(POINTS FACE "g lid\n" FACE "l 1 2\nG  left arm \r\n" FACE "g lid\n" FACE),
                 "part,lid,left arm | f0e0:0 f1e0:1 f2e1:2 f3e1:1");
    expect_parts(BYTES("g default\n" POINTS "g a\n" FACE "g default\ng b\nl 1 2\ng last\n"),
                 "a,b | f0e0:0 f1e0:1");
    expect_parts(BYTES(POINTS "o all\ng a\n" FACE "g b\n" FACE), "a,b | f0e0:0 f1e0:1");
    expect_parts(BYTES(POINTS "o a\ng skin\n" FACE "g trim\n" FACE "o b\ng skin\n" FACE),
                 "a,b | f0e0:0 f2e0:1");
    expect_parts(BYTES(POINTS "g1\no.k.\n" FACE), "part | f0e0:0");
    expect_parts(BYTES(POINTS "g points\n"), " |");
}

static void names_are_made_safe(void **) {
    expect_parts(BYTES(POINTS "o caf\xE9\t\xC3\xA9\0\x1B\xC2\x85\xEF\xBF\xBF\n" FACE),
                 "caf_ \xC3\xA9_______ | f0e0:0");
    char input[1024] = POINTS "o x", expected[1024] = "x";
    for (size_t i = 0; i < 300; i++) {
        memcpy(input + strlen(input), "\xC3\xA9", 3);
        if (strlen(expected) + 2 <= WF_LONGEST_PART_NAME)
            memcpy(expected + strlen(expected), "\xC3\xA9", 3);
    }
    memcpy(input + strlen(input), "\n" FACE, sizeof "\n" FACE);
    memcpy(expected + strlen(expected), " | f0e0:0", sizeof " | f0e0:0");
    expect_parts(wf_text_of(input), expected);
}

static void stl_names_solids(void **) {
    expect_parts(
        BYTES("solid a b\n" FACET "endsolid\nsolid none\nendsolid\nsolid a b\n" FACET "endsolid\n"),
        "a b,a b | f0e0:0 f1e0:1");
    expect_parts(BYTES("solid\n" FACET FACET "endsolid\nsolid\n" FACET "endsolid\n"),
                 "part.1,part.2 | f0e0:0 f2e0:1");
}

static void labels_count_through_all_chunks(void **) {
    enum { FACES = 700000, GROUP = 99991 };
    char *text, *expected;
    size_t size, expected_size;
    FILE *file = open_memstream(&text, &size), *parts = open_memstream(&expected, &expected_size);
    fputs(POINTS, file);
    fputs("0,1,2 |", parts);
    for (int i = 0; i < FACES; i++) {
        if (i % GROUP == 0) {
            fprintf(file, "g %d\nl 1 2\n", i / GROUP % 3);
            fprintf(parts, " f%de%d:%d", i, i / GROUP, i / GROUP % 3);
        }
        fputs(FACE, file);
    }
    fclose(file);
    fclose(parts);
    expect_parts((wf_text){text, size}, expected);
    free(text);
    free(expected);
}

/* By IEC 61966-2-1, linear 0.5 is 188 (bc), 0.2 is 124 (7c), and 0.001 is 3. */
static void gltf_names_nodes(void **) {
    expect_parts(
        BYTES(
            "{\"asset\":{},\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
            "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.5,0,1]}},"
            "{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.2,0.001,7,0]}},{}],"
            "\"meshes\":[{\"name\":\"bolt\",\"primitives\":["
            "{\"attributes\":{\"POSITION\":0},\"material\":0},"
            "{\"attributes\":{\"POSITION\":0},\"material\":1}]},"
            "{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":2}]},"
            "{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":9}]}],"
            "\"nodes\":[{\"mesh\":0,\"name\":\"first\"},{\"mesh\":0},"
            "{\"name\":\"arm\",\"children\":[3]},{\"mesh\":1},{\"mesh\":2},{\"mesh\":2}]}"),
        "first,bolt=0,arm,part,part=3 | f0e0:0#ffbc00 f1e0:0#7c03ff f2e0:1#ffbc00 f3e0:1#7c03ff "
        "f4e0:2 f5e0:3 f6e0:4");
}

#define MODEL(resources, build)                                                                    \
    "<model xmlns:m='http://schemas.microsoft.com/3dmanufacturing/material/2015/02'>"              \
    "<resources>" resources "</resources><build>" build "</build></model>"
#define OBJECT(attributes, triangles)                                                              \
    "<object " attributes "><mesh><vertices><vertex x='0' y='0' z='0'/>"                           \
    "<vertex x='2' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>" triangles       \
    "</triangles></mesh></object>"
#define TRIANGLE_3MF(attributes) "<triangle v1=\"0\" v2=\"1\" v3=\"2\" " attributes "/>"
#define GROUP_3MF(id, components)                                                                  \
    "<object id='" id "'><components>" components "</components></object>"
#define USE(id) "<component objectid='" id "'/>"
#define ITEM(id) "<item objectid='" id "'/>"

static void expect_3mf_parts(const char *files, const char *expected) {
    size_t size;
    char *archive = pack_zip(wf_text_of(files), "3D/3dmodel.model", &size);
    expect_parts((wf_text){archive, size}, expected);
    free(archive);
}

static void three_mf_has_colours(void **) {
    expect_3mf_parts(
        MODEL("<basematerials id='7'><base displaycolor='#FF0000'/><base displaycolor='#00ff0080'/>"
              "</basematerials><m:colorgroup id='5'><m:color color='#0000FF'/>"
              "<m:color color='blue'/></m:colorgroup>" OBJECT(
                  "id='1' name='lid' pid='7' pindex='1'",
                  TRIANGLE_3MF("") TRIANGLE_3MF("p1=\"0\"") TRIANGLE_3MF("pid=\"5\" p1=\"0\"")
                      TRIANGLE_3MF("p1='0' pid='5'") TRIANGLE_3MF("") TRIANGLE_3MF("pid='5' p1='1'")
                          TRIANGLE_3MF("pid='5' p1='2'")) OBJECT("id='2'", TRIANGLE_3MF("")),
              ITEM("1") ITEM("2") ITEM("2")),
        "lid,part,part=1 | f0e0:0#00ff00 f1e0:0#ff0000 f2e0:0#0000ff f4e0:0#00ff00 f5e0:0 f7e0:1 "
        "f8e0:2");
}

#define NAME(name) "<metadata key='name' value='" name "'/>"

static void slicers_name_objects(void **) {
    expect_3mf_parts(
        MODEL(
            OBJECT("id='1'", TRIANGLE_3MF("")),
            ITEM(
                "1")) "\fMetadata/Slic3r_PE_model.config\n"
                      "<config><object id='1'>" NAME("hook") "<volume firstid='0' lastid='0'>" NAME(
                          "hook.stl") "</volume></object></config>",
        "hook | f0e0:0");
    expect_3mf_parts(
        MODEL(
            OBJECT("id='1'", TRIANGLE_3MF("")) GROUP_3MF("2", USE("1") USE("1"))
                GROUP_3MF("3", USE("1")),
            ITEM("2") ITEM(
                "3")) "\fMetadata/model_settings.config\n"
                      "<config><object id='2'>" NAME("pair") "<part id='1'>" NAME(
                          "lef"
                          "t") "</part><part id='1'>" NAME("right") "</part></object><object "
                                                                    "id='3'>" NAME(
                                                                        "spare") "<pa"
                                                                                 "rt "
                                                                                 "id="
                                                                                 "'1'"
                                                                                 ">" NAME(
                                                                                     "a.stl") "</"
                                                                                              "part"
                                                                                              "></"
                                                                                              "obje"
                                                                                              "ct><"
                                                                                              "plat"
                                                                                              "e"
                                                                                              ">" NAME(
                                                                                                  "plate") "</"
                                                                                                           "plate><"
                                                                                                           "/config"
                                                                                                           ">",
        "left,right=0,spare=0 | f0e0:0 f1e0:1 f2e0:2");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obj_names_objects_and_groups),
        cmocka_unit_test(names_are_made_safe),
        cmocka_unit_test(stl_names_solids),
        cmocka_unit_test(labels_count_through_all_chunks),
        cmocka_unit_test(gltf_names_nodes),
        cmocka_unit_test(three_mf_has_colours),
        cmocka_unit_test(slicers_name_objects),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
