/* Several files at once: which are drawn, how they join, and how a glTF finds its buffer. */
#include "packing.h"
#include "reading.h"

#include "core/read/cause.h"

#include <stdlib.h>

#define OBJ "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"
#define STL(size)                                                                                  \
    "solid model\nfacet\nvertex 0 0 5\nvertex " size " 0 5\nvertex 0 1 5\nendfacet\nendsolid\n"
/* Its buffer holds three points, as bytes. */
#define GLTF(uri)                                                                                  \
    "{\"asset\":{},\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"             \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"}],"     \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],"                                           \
    "\"buffers\":[{\"byteLength\":9,\"uri\":\"" uri "\"}]}"
#define BIN "\1\1\1\2\1\1\1\3\1"
#define BIN_POINTS "1,1,1 2,1,1 1,3,1"
#define THREE_MF(unit)                                                                             \
    "<model unit='" unit "'><resources><object id='1'><mesh><vertices><vertex x='0' y='0' z='0'/>" \
    "<vertex x='2' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"                 \
    "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources></model>"

enum { MOST_FILES = 8 };

static void check(const wf_file *files, size_t count, const char *mesh_or_error,
                  const char *parts) {
    wf_context *context = wf_context_create(nullptr);
    wf_mesh mesh = {};
    if (wf_read_files(context, files, count, WF_FORMAT_DETECT, &mesh, &(wf_options){}) && parts) {
        char *actual[] = {describe_mesh(&mesh), describe_parts(&mesh)};
        assert_string_equal(actual[0], mesh_or_error);
        assert_string_equal(actual[1], parts);
        free(actual[0]);
        free(actual[1]);
    } else {
        assert_contains(context->error.message, parts ? "(no error)" : mesh_or_error);
    }
    wf_context_destroy(context);
}

/* `text` is as for pack_zip. `parts` is null if an error is expected. */
static void expect_of_zip(const char *text, const char *mesh_or_error, const char *parts) {
    wf_file zip = {"download.zip", nullptr, 0};
    char *archive = pack_zip(wf_text_of(text), nullptr, &zip.size);
    zip.data = archive;
    check(&zip, 1, mesh_or_error, parts);
    free(archive);
}

static void expect_of_files(const char *text, const char *mesh_or_error, const char *parts) {
    wf_file files[MOST_FILES] = {};
    size_t count = 0;
    for (wf_text rest = wf_text_of(text); rest.size; count++) {
        wf_text contents = split(&rest, '\f'), name = split(&contents, '\n');
        files[count] = (wf_file){strndup(name.data, name.size), contents.data, contents.size};
    }
    check(files, count, mesh_or_error, parts);
    while (count)
        free((char *)files[--count].name);
}

static void expect_of_both(const char *text, const char *mesh_or_error, const char *parts) {
    expect_of_files(text, mesh_or_error, parts);
    expect_of_zip(text, mesh_or_error, parts);
}

static void files_name_their_parts(void **) {
    expect_of_both("kit/Base.v2.stl\n" STL("3") "\flid.OBJ\n" OBJ "v 2 1 0\nf 1 2 4 3\nl 1 4\n",
                   "0,0,5 3,0,5 0,1,5 0,0,0 2,0,0 0,1,0 2,1,0 f0,1,2 f3,4,5 f3,4,6,5 e3,6",
                   "Base.v2,lid | f0e0:0 f1e0:1");
    expect_of_both(
        "a.obj\ng x\n" OBJ "g y\nf 3 2 1\n\fb.json\n{\"vertices\":[7,7,7,8,8,8],\"edges\":[0,1]}",
        "0,0,0 2,0,0 0,1,0 7,7,7 8,8,8 f0,1,2 f2,1,0 e3,4", "x,y,b | f0e0:0 f1e0:1 f2e0:2");
    expect_of_both("dir\\hook.obj\n" OBJ, TRIANGLE, "hook | f0e0:0");
}

static void companions_are_passed_over(void **) {
    expect_of_both("README\nSolid and light\flid.mtl\nnewmtl a\fa.PNG\n\x89PNG\flid.obj\n" OBJ
                   "\fnotes.txt\nv 1 2 3\fpackage.json\n{\"name\":1}\f._lid.obj\n\5\26\7",
                   TRIANGLE, "lid | f0e0:0");
    expect_of_zip("files/\n\f__MACOSX/files/a.stl\n\5\26\7\flid.scad\ncube();\ffiles/lid.obj\n" OBJ
                  "\fsource/lid.step\nISO-10303-21;",
                  TRIANGLE, "lid | f0e0:0");
    expect_of_files("a.obj\n" OBJ "\fb.fbx\n; FBX 7", "b.fbx: the input is an FBX", nullptr);
    expect_of_files("a.obj\n" OBJ "\f\nv 1 2\n", "file 2: line 1", nullptr);
    expect_of_both("a.obj\n" OBJ "\fkit/b.obj\nv 1 2\n", "b.obj: line 1", nullptr);
    expect_of_both("a.png\n\fb.mtl\n", "no model", nullptr);
    expect_of_zip("a.png\n\fb.fbx\n\fc.txt\n", "such as 'b.fbx'", nullptr);
}

static void a_bin_serves_its_gltf(void **) {
    const char *const ways[] = {
        "a.gltf\n" GLTF("a.bin") "\fa.bin\n" BIN,
        "x/a.gltf\n" GLTF("./data/my%20A.bin") "\fx/data/my a.bin\n" BIN "\fmy a.bin\nother",
        "x/a.gltf\n" GLTF("../a.bin") "\fa.bin\n" BIN "\fy/a.bin\nother",
        "b.bin\n" BIN "\fa.gltf\n" GLTF("data\\\\b.bin"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(ways); i++)
        expect_of_both(ways[i], BIN_POINTS " f0,1,2", "a | f0e0:0");
    expect_of_both("a.gltf\n" GLTF("a.bin"), "'a.bin' is missing", nullptr);
    expect_of_both("x/a.gltf\n" GLTF("a.bin") "\fy/a.bin\n" BIN, "'a.bin' is missing", nullptr);
    expect_of_both("a.gltf\n" GLTF("a.bin") "\fa.bin\n\1\1", "'a.bin' has 2 bytes of 9", nullptr);
}

static void expect_beside(const char *input, const char *path) {
    wf_job *job = wf_job_create(nullptr);
    const char *const *paths = wf_files_beside(job, input, strlen(input));
    assert_non_null(paths);
    if (path)
        assert_string_equal(*paths++, path);
    assert_null(*paths);
    wf_job_destroy(job);
}

static void only_bins_beside_are_asked_for(void **) {
    expect_beside(GLTF("data/my%20A.BIN"), "data/my A.BIN");
    expect_beside("{\"asset\":{},\"buffers\":[{\"uri\":\"a.bin\"},{},7,{\"uri\":\"a.bin\"}]}",
                  "a.bin");
    const char *const others[] = {"",
                                  OBJ,
                                  GLTF("../a.bin"),
                                  GLTF("x/%2e%2e/%2E./a.bin"),
                                  GLTF("x\\\\..\\\\a.bin"),
                                  GLTF("/a.bin"),
                                  GLTF("%2fa.bin"),
                                  GLTF("file:a.bin"),
                                  GLTF("a.txt"),
                                  GLTF("a.txt%00.bin")};
    for (size_t i = 0; i < WF_COUNT_OF(others); i++)
        expect_beside(others[i], nullptr);
}

static void units_are_reconciled_only_where_they_disagree(void **) {
    expect_of_both("a.gltf\n" GLTF("a.bin") "\fa.bin\n" BIN "\fb.stl\n" STL("30"),
                   BIN_POINTS " 0,0,5 30,0,5 0,1,5 f0,1,2 f3,4,5", "a,b | f0e0:0 f1e0:1");
    const char *const upright = "1000,-1000,1000 2000,-1000,1000 1000,-1000,3000";
    expect_of_both("a.gltf\n" GLTF("a.bin") "\fa.bin\n" BIN "\fb.stl\n" STL("900"),
                   wf_cause_of("%s 0,0,5 900,0,5 0,1,5 f0,1,2 f3,4,5", upright).text,
                   "a,b | f0e0:0 f1e0:1");
    size_t size;
    char *inches = pack_zip(BYTES(THREE_MF("inch")), "3D/3dmodel.model", &size);
    const wf_file files[] = {{"a.gltf", GLTF("a.bin"), strlen(GLTF("a.bin"))},
                             {"a.bin", BIN, 9},
                             {"b.3mf", inches, size}};
    check(files, 3, wf_cause_of("%s 0,0,0 50.8,0,0 0,25.4,0 f0,1,2 f3,4,5", upright).text,
          "a,b | f0e0:0 f1e0:1");
    free(inches);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_name_their_parts),
        cmocka_unit_test(companions_are_passed_over),
        cmocka_unit_test(a_bin_serves_its_gltf),
        cmocka_unit_test(only_bins_beside_are_asked_for),
        cmocka_unit_test(units_are_reconciled_only_where_they_disagree),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
