/* stb comes as headers. This is the one file that has their code. */
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
