/* Times assimp reading and welding a file:  assimp_driver FILE */
#include "driver.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *dot = argc == 2 ? strrchr(argv[1], '.') : nullptr;
    if (!dot) {
        fputs("usage: assimp_driver FILE.EXT\n", stderr);
        return EXIT_FAILURE;
    }
    size_t size = 0;
    const char *input = map_file(argv[1], &size);
    double start = now_ms();
    /* With an STL's facet normals kept, no vertex would match another. */
    const struct aiScene *scene = aiImportFileFromMemory(
        input, (unsigned)size, aiProcess_DropNormals | aiProcess_JoinIdenticalVertices, dot + 1);
    double elapsed = now_ms() - start;
    if (!scene || scene->mNumMeshes == 0) {
        fprintf(stderr, "no mesh: %s\n", aiGetErrorString());
        return EXIT_FAILURE;
    }
    printf("total;dur=%.3f\n", elapsed);
    aiReleaseImport(scene);
    return EXIT_SUCCESS;
}
