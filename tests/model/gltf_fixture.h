/* Small glTF files. Their JSON is written with apostrophes for quotes. */
#ifndef TESTS_MODEL_GLTF_FIXTURE_H
#define TESTS_MODEL_GLTF_FIXTURE_H

#include "support/scratch.h"

/* The accessors that every file has. */
#define POSITIONS "0"     /* 0 0 0, 2 0 0, 0 0 3 */
#define UVS "1"           /* 0.25 0.125, 1 0, 0 1 */
#define COLORS "2"        /* 0.5 0.25 1 for each vertex, with no alpha */
#define JOINTS "3"        /* 0 and 2 for each vertex */
#define WEIGHTS "4"       /* All on the first; all on the second; 0.25 on each. */
#define INVERSE_BINDS "5" /* Three, which move by 0, -1 and -2 along Y. */
#define TIMES "6"         /* 0, 2 */
#define MOVES "7"         /* 0 0 0, 8 0 0 */
#define CURVE "8"         /* The same as cubic keys, leaving at 0 4 0 and arriving at rest. */
#define BAD_INDICES "9"   /* 0 1 2, 0 1 7 */

/* One pixel wide, red above blue. */
#define PNG_URI                                                                                                        \
    "data:image/png;base64,"                                                                                           \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAACCAIAAAAW4yFwAAAADUlEQVR4nGP4"                                                     \
    "zwAC/wEIAAH/2ZC7NQAAAABJRU5ErkJggg=="
#define PLAIN_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':" POSITIONS "}}]}]"
#define ONE_NODE "'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]"

/* `members` are those of the document beyond its asset, buffers and accessors. A .gltf file has its buffer in
 * "the data.bin", and a .glb file within it. */
void write_gltf(const char *path, const char *members);
void write_json(const char *path, const char *json);

#endif
