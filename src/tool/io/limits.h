/* The most that the tool takes from a file. docs/formats.md lists the same figures. */
#ifndef IO_LIMITS_H
#define IO_LIMITS_H

#define MEBIBYTE ((size_t)1024 * 1024)

#define LIMIT_SCENE_BYTES (64 * MEBIBYTE) /* also spawn lists and MTL files */
#define LIMIT_FILE_BYTES (512 * MEBIBYTE) /* models, textures and inputs */
#define LIMIT_TRIANGLES 5000000U          /* in one model */
#define LIMIT_VERTICES 15000000U
#define LIMIT_HEIGHT_SAMPLES 20000000U /* in one height field */
#define LIMIT_FACE_CORNERS 10000U
#define LIMIT_JOINTS 256U             /* in one mesh */
#define LIMIT_KEYS 20000000U          /* in all the clips of one model */
#define LIMIT_GLTF_NUMBERS 500000000U /* read from the accessors of one model */
#define LIMIT_GLTF_EXTENSIONS 64U     /* that one model requires */
#define LIMIT_NODE_DEPTH 512U
#define LIMIT_TEXTURE_SIDE 8192 /* pixels */
#define LIMIT_OBJECTS 200000U
#define LIMIT_COLLIDERS 200000U
#define LIMIT_CHARACTERS 100000U
#define LIMIT_INPUT_ROWS 5000000U
#define LIMIT_NAME_BYTES 255U
#define LIMIT_TICK_RATE 10000.0 /* Hz */
#define LIMIT_GRAVITY 1e4       /* m/s^2 */
#define LIMIT_SECONDS 1e9       /* any time or duration */

#endif
