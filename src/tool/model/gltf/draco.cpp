/* All that sees Draco. No exception leaves it. */
#include "model/gltf/draco.h"

#include <draco/compression/decode.h>

namespace {

struct Decoded : draco_mesh {
    draco::Mesh mesh;
};

} // namespace

draco_mesh *draco_decode(const void *bytes, size_t size) {
    try {
        std::unique_ptr<Decoded> decoded(new Decoded());
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok()) {
            return nullptr;
        }
        decoded->vertex_count = decoded->mesh.num_points();
        decoded->corner_count = size_t{3} * decoded->mesh.num_faces();
        return decoded.release();
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_destroy(draco_mesh *mesh) { delete static_cast<Decoded *>(mesh); }

void draco_copy_indices(const draco_mesh *mesh, float *indices) {
    const draco::Mesh &source = static_cast<const Decoded *>(mesh)->mesh;
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (draco::PointIndex corner : source.face(face)) {
            *indices++ = static_cast<float>(corner.value());
        }
    }
}

bool draco_copy_attribute(draco_mesh *mesh, int id, size_t width, float *numbers, bool *are_integers) {
    draco::Mesh &source = static_cast<Decoded *>(mesh)->mesh;
    int index = source.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (index < 0) {
        return false;
    }
    draco::PointAttribute &attribute = *source.attribute(index);
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < source.num_points()) {
        return false;
    }
    attribute.set_normalized(false);
    *are_integers = draco::IsDataTypeIntegral(attribute.data_type());
    for (draco::PointIndex point(0); point < source.num_points(); ++point, numbers += width) {
        draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, static_cast<int8_t>(width), numbers)) {
            return false;
        }
    }
    return true;
}
