#include "model/formats.h"

#include "io/list.h"
#include "io/path.h"

static const char *const READ[] = {".obj", ".gltf", ".glb", ".fbx"};

static const struct unread_format {
    const char *extension, *name;
} UNREAD[] = {
    {".3dm", "Rhino"},     {".3ds", "3D Studio"},   {".3mf", "3MF"},          {".abc", "Alembic"},
    {".blend", "Blender"}, {".blend1", "Blender"},  {".bsp", "BSP"},          {".c4d", "Cinema 4D"},
    {".dae", "Collada"},   {".dwg", "DWG"},         {".dxf", "DXF"},          {".escn", "Godot scene"},
    {".ifc", "IFC"},       {".lwo", "LightWave"},   {".ma", "Maya"},          {".map", "Quake map"},
    {".max", "3ds Max"},   {".mb", "Maya"},         {".off", "OFF"},          {".ply", "PLY"},
    {".prefab", "Unity"},  {".scn", "Godot scene"}, {".skp", "SketchUp"},     {".step", "STEP"},
    {".stl", "STL"},       {".stp", "STEP"},        {".tscn", "Godot scene"}, {".uasset", "Unreal"},
    {".umap", "Unreal"},   {".unity", "Unity"},     {".usd", "USD"},          {".usda", "USD"},
    {".usdc", "USD"},      {".usdz", "USDZ"},       {".vmf", "Hammer"},       {".vox", "MagicaVoxel"},
    {".wrl", "VRML"},      {".x", "DirectX"},       {".x3d", "X3D"},
};

static bool is_read(const char *path) {
    for (size_t i = 0; i < COUNT_OF(READ); i++) {
        if (path_has_extension(path, READ[i])) {
            return true;
        }
    }
    return false;
}

static const char *unread_name(const char *path) {
    for (size_t i = 0; i < COUNT_OF(UNREAD); i++) {
        if (path_has_extension(path, UNREAD[i].extension)) {
            return UNREAD[i].name;
        }
    }
    return NULL;
}

bool format_is_baked(const char *path) { return path && path_has_extension(path, BAKED_EXTENSION); }

bool format_is_level(const char *path) { return path && (is_read(path) || format_is_baked(path) || unread_name(path)); }

bool format_check_model(const char *path, struct report *report) {
    if (format_is_baked(path)) {
        return FAIL(report, whole_file(path), "a baked level holds only colliders, so it cannot be used as a model");
    }
    if (unread_name(path)) {
        return FAIL(report, whole_file(path), "foothold does not read %s files; " EXPORT_ADVICE, unread_name(path));
    }
    return is_read(path) || FAIL(report, whole_file(path),
                                 "a model's name must end in .obj, .gltf, .glb or .fbx; export it as one of those");
}
