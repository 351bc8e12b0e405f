/* All that sees tinygltf. No exception leaves it. */
#include "model/gltf/document.h"

#include <cstdio>
#include <memory>
#include <stdexcept>

/* It is given no files and no images. */
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace {

using tinygltf::Value;

const Value NOTHING;

const Value &member(const Value &object, const std::string &key) { return object.Has(key) ? object.Get(key) : NOTHING; }

const Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    auto found = extensions.find(name);
    return found == extensions.end() ? NOTHING : found->second;
}

int integer(const Value &value, int otherwise = GLTF_NONE) {
    return value.IsInt() ? value.GetNumberAsInt() : otherwise;
}

double number(const Value &value, double otherwise) { return value.IsNumber() ? value.GetNumberAsDouble() : otherwise; }

void read_numbers(const Value &array, double *numbers, size_t count, double otherwise) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = i < array.ArrayLen() ? number(array.Get(static_cast<int>(i)), otherwise) : otherwise;
    }
}

template <class Item> bool has(const std::vector<Item> &items, int index) {
    return index >= 0 && static_cast<size_t>(index) < items.size();
}

template <class Item> int required(const std::vector<Item> &items, int index, const char *kind) {
    if (!has(items, index)) {
        throw std::runtime_error(std::string("it names ") + kind + " " + std::to_string(index) +
                                 ", which does not exist");
    }
    return index;
}

template <class Item> int optional(const std::vector<Item> &items, int index, const char *kind) {
    return index == GLTF_NONE ? index : required(items, index, kind);
}

template <class Span, class Item> void share(Span &span, const std::vector<Item> &items) {
    span.items = items.data();
    span.count = items.size();
}

const double *node_numbers(const std::vector<double> &numbers, size_t count, const char *key) {
    if (!numbers.empty() && numbers.size() != count) {
        throw std::runtime_error(std::string("a node's ") + key + " is not " + std::to_string(count) + " numbers");
    }
    return numbers.empty() ? nullptr : numbers.data();
}

class Document : public gltf_document {
  public:
    Document(const char *json, size_t size) : gltf_document() {
        std::string error;
        std::string warning;
        if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, json, static_cast<unsigned>(size),
                                                      "")) {
            throw std::runtime_error("it is not valid glTF: " + error.erase(error.find_last_not_of(".\n") + 1));
        }
        convert_all(accessors, model.accessors);
        convert_all(meshes, model.meshes);
        convert_all(nodes, model.nodes);
        convert_all(skins, model.skins);
        convert_all(animations, model.animations);
        convert_all(materials, model.materials);
        has_scene = !model.scenes.empty();
        if (has_scene) {
            int scene = model.defaultScene == GLTF_NONE ? 0 : required(model.scenes, model.defaultScene, "scene");
            share_nodes(roots, model.scenes[static_cast<size_t>(scene)].nodes);
        }
    }

  private:
    tinygltf::Model model; /* The strings and the arrays of numbers stay in it. */
    std::vector<std::shared_ptr<void>> arrays;

    template <class Item> Item *allocate(size_t count) {
        std::shared_ptr<Item> array(new Item[count](), std::default_delete<Item[]>());
        arrays.emplace_back(array);
        return array.get();
    }

    template <class Span, class Source> void convert_all(Span &span, const std::vector<Source> &sources) {
        auto *items = allocate<decltype(convert(sources[0]))>(sources.size());
        for (const Source &source : sources) {
            items[span.count++] = convert(source);
        }
        span.items = items;
    }

    template <class Span> void share_nodes(Span &span, const std::vector<int> &indices) const {
        for (int index : indices) {
            required(model.nodes, index, "node");
        }
        share(span, indices);
    }

    static gltf_accessor convert(const tinygltf::Accessor &source) {
        gltf_accessor accessor = {};
        accessor.dense = {source.bufferView, source.byteOffset, source.componentType};
        accessor.count = source.count;
        accessor.width = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(source.type)));
        accessor.normalized = source.normalized;
        if (source.sparse.isSparse) {
            const auto &indices = source.sparse.indices;
            const auto &values = source.sparse.values;
            accessor.sparse_count = static_cast<size_t>(source.sparse.count);
            accessor.sparse_indices = {indices.bufferView, static_cast<size_t>(indices.byteOffset),
                                       indices.componentType};
            accessor.sparse_values = {values.bufferView, static_cast<size_t>(values.byteOffset), source.componentType};
        }
        return accessor;
    }

    /* A morph target. */
    int convert(const std::map<std::string, int> &source) const {
        auto found = source.find("POSITION");
        return found == source.end() ? GLTF_NONE : required(model.accessors, found->second, "accessor");
    }

    gltf_primitive convert(const tinygltf::Primitive &source) {
        const Value &draco = extension(source.extensions, "KHR_draco_mesh_compression");
        gltf_primitive primitive = {};
        primitive.mode = source.mode;
        primitive.material = optional(model.materials, source.material, "material");
        primitive.draco_view = integer(member(draco, "bufferView"));
        auto *attributes = allocate<gltf_attribute>(source.attributes.size());
        for (const auto &attribute : source.attributes) {
            attributes[primitive.attributes.count++] = {attribute.first.c_str(),
                                                        optional(model.accessors, attribute.second, "accessor"),
                                                        integer(member(member(draco, "attributes"), attribute.first))};
        }
        primitive.attributes.items = attributes;
        convert_all(primitive.morphs, source.targets);
        return primitive;
    }

    gltf_mesh convert(const tinygltf::Mesh &source) {
        gltf_mesh mesh = {};
        mesh.name = source.name.c_str();
        convert_all(mesh.primitives, source.primitives);
        share(mesh.weights, source.weights);
        return mesh;
    }

    gltf_node convert(const tinygltf::Node &source) const {
        static const char *const INSTANCED[GLTF_PROPERTY_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
        gltf_node node = {};
        node.name = source.name.c_str();
        node.mesh = optional(model.meshes, source.mesh, "mesh");
        node.skin = optional(model.skins, source.skin, "skin");
        node.matrix = node_numbers(source.matrix, 16, "matrix");
        node.translation = node_numbers(source.translation, 3, "translation");
        node.rotation = node_numbers(source.rotation, 4, "rotation");
        node.scale = node_numbers(source.scale, 3, "scale");
        share_nodes(node.children, source.children);
        share(node.weights, source.weights);
        const Value &visible = member(extension(source.extensions, "KHR_node_visibility"), "visible");
        node.invisible = visible.IsBool() && !visible.Get<bool>();
        const Value &instances = member(extension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        for (size_t i = 0; i < GLTF_PROPERTY_COUNT; i++) {
            node.instances[i] = optional(model.accessors, integer(member(instances, INSTANCED[i])), "accessor");
        }
        return node;
    }

    gltf_skin convert(const tinygltf::Skin &source) const {
        gltf_skin skin = {};
        share_nodes(skin.joints, source.joints);
        skin.inverse_binds = optional(model.accessors, source.inverseBindMatrices, "accessor");
        return skin;
    }

    gltf_animation convert(const tinygltf::Animation &source) {
        static const char *const PATHS[GLTF_PROPERTY_COUNT] = {"translation", "rotation", "scale"};
        auto *channels = allocate<gltf_channel>(source.channels.size());
        gltf_animation animation = {source.name.c_str(), {channels, 0}};
        for (const tinygltf::AnimationChannel &channel : source.channels) {
            for (int property = 0; property < GLTF_PROPERTY_COUNT; property++) {
                if (channel.target_path != PATHS[property] || !has(model.nodes, channel.target_node)) {
                    continue;
                }
                const tinygltf::AnimationSampler &sampler =
                    source.samplers[static_cast<size_t>(required(source.samplers, channel.sampler, "sampler"))];
                channels[animation.channels.count++] = {channel.target_node,
                                                        property,
                                                        required(model.accessors, sampler.input, "accessor"),
                                                        required(model.accessors, sampler.output, "accessor"),
                                                        sampler.interpolation == "STEP",
                                                        sampler.interpolation == "CUBICSPLINE"};
            }
        }
        return animation;
    }

    void set_texture(gltf_material &material, int index, int uv_set, const Value &transform) const {
        material.texture = index;
        material.image = GLTF_NONE;
        material.uv_set = integer(member(transform, "texCoord"), uv_set);
        material.uv_rotation = number(member(transform, "rotation"), 0);
        read_numbers(member(transform, "offset"), material.uv_offset, 2, 0);
        read_numbers(member(transform, "scale"), material.uv_scale, 2, 1);
        if (!has(model.textures, index)) {
            return;
        }
        const tinygltf::Texture &texture = model.textures[static_cast<size_t>(index)];
        material.image = integer(member(extension(texture.extensions, "EXT_texture_webp"), "source"), texture.source);
        if (has(model.samplers, texture.sampler)) {
            const tinygltf::Sampler &sampler = model.samplers[static_cast<size_t>(texture.sampler)];
            material.mag_filter = sampler.magFilter;
            material.min_filter = sampler.minFilter;
            material.wrap_s = sampler.wrapS;
            material.wrap_t = sampler.wrapT;
        }
    }

    gltf_material convert(const tinygltf::Material &source) const {
        static const char TRANSFORM[] = "KHR_texture_transform";
        gltf_material material = {};
        material.name = source.name.c_str();
        material.alpha_mode = source.alphaMode.c_str();
        material.alpha_cutoff = source.alphaCutoff;
        const tinygltf::PbrMetallicRoughness &base = source.pbrMetallicRoughness;
        const Value &glossy = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
        const Value &diffuse = member(glossy, "diffuseTexture");
        read_numbers(member(glossy, "diffuseFactor"), material.color, 4, 1);
        for (size_t i = 0; !glossy.IsObject() && i < 4 && i < base.baseColorFactor.size(); i++) {
            material.color[i] = base.baseColorFactor[i];
        }
        if (diffuse.IsObject()) {
            set_texture(material, integer(member(diffuse, "index")), integer(member(diffuse, "texCoord"), 0),
                        member(member(diffuse, "extensions"), TRANSFORM));
        } else {
            const tinygltf::TextureInfo &texture = base.baseColorTexture;
            set_texture(material, texture.index, texture.texCoord, extension(texture.extensions, TRANSFORM));
        }
        return material;
    }
};

} // namespace

gltf_document *gltf_document_parse(const char *json, size_t size, char error[GLTF_ERROR_SIZE]) {
    try {
        return new Document(json, size);
    } catch (const std::bad_alloc &) {
        (void)std::snprintf(error, GLTF_ERROR_SIZE, "out of memory");
    } catch (const std::exception &failure) {
        (void)std::snprintf(error, GLTF_ERROR_SIZE, "%s", failure.what());
    }
    return nullptr;
}

void gltf_document_destroy(gltf_document *document) { delete static_cast<Document *>(document); }

unsigned char *gltf_decode_base64(const char *text, size_t *size) {
    try {
        /* tinygltf knows only a few media types, and that of WebP is not among them. */
        std::vector<unsigned char> bytes;
        std::string type;
        tinygltf::DecodeDataURI(&bytes, type, std::string("data:application/octet-stream;base64,") + text, 0, false);
        *size = bytes.size();
        auto *copy = static_cast<unsigned char *>(std::malloc(bytes.size() + 1));
        if (copy && !bytes.empty()) {
            std::memcpy(copy, bytes.data(), bytes.size());
        }
        return copy;
    } catch (const std::exception &) {
        return nullptr;
    }
}
