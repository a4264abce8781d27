/* wireframe: a 3D mesh in, a line drawing out.
 *
 * Create a job, set options by name, render, and destroy the job. Whatever a job returns belongs
 * to it and lives until wf_job_destroy. A job is used by one thread at a time; any number of jobs
 * may run at once. The library does no I/O and does not depend on the locale. The exception
 * is Draco, STEP and IGES, which a child process reads: the caller may see a SIGCHLD. */
#ifndef WIREFRAME_H
#define WIREFRAME_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WF_VERSION "0.2.0"
#define WF_API __attribute__((visibility("default")))

/* ---- Errors ---- */

typedef enum {
    WF_OK,
    WF_ERROR_OPTION,    /* a bad option; wf_error.field names it */
    WF_ERROR_MESH,      /* a broken mesh, or nothing to draw */
    WF_ERROR_FORMAT,    /* the input is in no format that the library reads */
    WF_ERROR_INFLATED,  /* compressed input grows past max_inflated_bytes */
    WF_ERROR_LIMIT,     /* the job needs more triangles, pixels or memory than it may have */
    WF_ERROR_BUSY,      /* the pool or the system is out of memory; a later try may work */
    WF_ERROR_CANCELLED, /* the progress callback returned false */
} wf_status;

typedef struct {
    wf_status status;
    char field[64];    /* the option at fault, or empty */
    char message[448]; /* one line of UTF-8 that names the cause and the place */
} wf_error;

/* ---- Pools ---- */

/* One memory budget for many jobs, which also keeps their large blocks for reuse. Thread-safe. */
typedef struct wf_pool wf_pool;

/* Pass SIZE_MAX for no limit. Returns NULL if memory is short. */
WF_API wf_pool *wf_pool_create(size_t max_bytes);
/* Hands the blocks that no job is using back to the system. */
WF_API void wf_pool_trim(wf_pool *pool);
/* Destroy the pool's jobs first. */
WF_API void wf_pool_destroy(wf_pool *pool);

/* ---- Jobs ---- */

typedef enum {
    WF_STAGE_READ,    /* bytes to a mesh */
    WF_STAGE_WELD,    /* bounds and coincident vertices */
    WF_STAGE_PREPARE, /* adjacency and mending */
    WF_STAGE_DRAW,    /* projection, hidden lines and paths */
    WF_STAGE_WRITE,   /* the drawing to bytes */
    WF_STAGE_COUNT
} wf_stage;

typedef struct {
    size_t max_triangles;      /* after instancing; vertices and lines may be three times this */
    size_t max_pixels;         /* of a PNG */
    size_t max_inflated_bytes; /* of what is read from zip, 3MF and meshopt */
    size_t max_memory;         /* bytes that this job may hold at once */
    unsigned threads; /* cores that a large job may use; the result does not depend on it */
    wf_pool *pool;    /* optional; must outlive the job */
    /* Optional. Called as each stage begins and every millisecond or so of work, from any of the
     * job's threads but never from two at once. Return false to cancel. */
    bool (*progress)(void *user, wf_stage stage);
    void *user;
    /* Optional. The folder of the programs that read Draco, STEP and IGES. If NULL, they are looked
     * for beside this library and where it is installed. */
    const char *converters;
} wf_settings;

typedef struct wf_job wf_job;

/* One thread, and no limits but those of 32-bit indices. */
WF_API wf_settings wf_settings_default(void);
/* `settings` is copied, and may be NULL for the defaults. Returns NULL if memory is short. */
WF_API wf_job *wf_job_create(const wf_settings *settings);
WF_API void wf_job_destroy(wf_job *job);
/* Sets an option as a query would: ("view", "iso"), ("theta", "30deg"). The text is copied. */
WF_API bool wf_job_set_option(wf_job *job, const char *name, const char *value);
/* The job's first error. Once there is one, every later call on the job fails too. */
WF_API const wf_error *wf_job_error(const wf_job *job);

/* ---- Rendering ---- */

typedef enum {
    WF_OUTPUT_SVG,
    WF_OUTPUT_JSON,
    WF_OUTPUT_PNG,
    WF_OUTPUT_PDF,
    WF_OUTPUT_DXF,
    WF_OUTPUT_COUNT
} wf_output;

/* `data` is NULL after a failure. */
typedef struct {
    const char *data;
    size_t size;
} wf_bytes;

/* Draws a JSON mesh, a model file or a zip of them, recognised by its content. */
WF_API wf_bytes wf_render_bytes(wf_job *job, const void *input, size_t size, wf_output output);

typedef struct {
    const char *name; /* such as "arm/base.stl", or NULL; it is never opened */
    const void *data;
    size_t size;
} wf_file;

/* Draws all the models among the files together. A .bin serves the glTF that names it, and
 * pictures, materials and read-me files are passed over. The files' names name the parts. */
WF_API wf_bytes wf_render_files(wf_job *job, const wf_file *files, size_t count, wf_output output);
/* The .bin files that a glTF needs with it, as paths from its own folder, and then NULL. None is
 * absolute or has a "..", but a link may still lead anywhere. The list is empty for other formats,
 * and NULL on failure. */
WF_API const char *const *wf_files_beside(wf_job *job, const void *input, size_t size);

/* Draws a built-in shape, such as "cube". */
WF_API wf_bytes wf_render_shape(wf_job *job, const char *name, wf_output output);
/* Draws the mesh given in the options "vertices", "edges" and "faces". */
WF_API wf_bytes wf_render_options(wf_job *job, wf_output output);

/* A mesh read and prepared once, for many views. It never changes, so any jobs may draw it at
 * once, for as long as the job that loaded it lives. */
typedef struct wf_model wf_model;

/* `input` is not needed after the call. Returns NULL on failure. */
WF_API const wf_model *wf_model_load(wf_job *job, const void *input, size_t size);
WF_API const wf_model *wf_model_load_files(wf_job *job, const wf_file *files, size_t count);
WF_API wf_bytes wf_render_model(wf_job *job, const wf_model *model, wf_output output);

/* ---- The bare projection ---- */

typedef struct {
    double x, y;
} wf_vec2;

typedef struct {
    double x, y, z;
} wf_vec3;

typedef struct {
    double rho, theta, phi; /* the eye around the target: distance, azimuth, angle from the top */
    double d;               /* from the eye to the screen */
    wf_vec3 target;         /* in the mesh's own axes */
    wf_vec2 center;         /* where the target lands on the canvas */
    bool orthographic;
    bool y_up;
} wf_camera;

/* The classic view: rho 18, theta 0.5, phi 1, d 1000, centred on a 300 by 300 canvas. */
WF_API wf_camera wf_camera_default(void);
/* Returns false, and leaves `screen` alone, for a point that is not in front of the eye. */
WF_API bool wf_camera_project(const wf_camera *camera, wf_vec3 point, wf_vec2 *screen);

#ifdef __cplusplus
}
#endif

#endif
