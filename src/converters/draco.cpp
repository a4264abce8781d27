// The adapter to libdraco: compressed glTF primitives to plain arrays.
#include "converters/converter.h"

#include <cinttypes>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace {

[[noreturn]] void refuse(const wf_wire_compressed &primitive, const std::string &cause) {
    converter_refuse("mesh %" PRIu64 ": its Draco data %s", primitive.mesh, cause.c_str());
}

// The counts that the data starts with, or zeros. libdraco takes memory by them without a limit,
// and a few hundred bytes can hold millions of triangles. Older layouts than glTF's 2.2 are left
// to the limit on memory.
wf_wire_decoded declared_size(draco::DecoderBuffer data) {
    draco::DracoHeader header;
    draco::GeometryMetadata metadata;
    wf_wire_decoded size{};
    uint8_t traversal;
    if (!draco::PointCloudDecoder::DecodeHeader(&data, &header).ok() || header.version_major != 2 ||
        header.version_minor < 2 ||
        ((header.flags & METADATA_FLAG_MASK) &&
         !draco::MetadataDecoder().DecodeGeometryMetadata(&data, &metadata)))
        return size;
    if (header.encoder_type == draco::POINT_CLOUD) {
        data.Decode(&size.vertex_count);
    } else if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        draco::DecodeVarint(&size.triangle_count, &data);
        draco::DecodeVarint(&size.vertex_count, &data);
    } else if (data.Decode(&traversal)) {
        draco::DecodeVarint(&size.vertex_count, &data);
        draco::DecodeVarint(&size.triangle_count, &data);
    }
    return size;
}

template <typename T>
bool append_as(const draco::PointAttribute &attribute, uint32_t width, uint32_t count) {
    T *values = static_cast<T *>(converter_extend(sizeof(T) * width * count));
    for (draco::PointIndex point(0); point < count; ++point, values += width)
        if (!attribute.ConvertValue(attribute.mapped_index(point), int8_t(width), values))
            return false;
    return true;
}

bool append_values(const draco::PointAttribute &attribute, wf_wire_attribute as, uint32_t count) {
    const bool is_signed = as.kind == 'i';
    auto *append = as.kind == 'f' ? append_as<float>
                   : as.size == 1 ? (is_signed ? append_as<int8_t> : append_as<uint8_t>)
                   : as.size == 2 ? (is_signed ? append_as<int16_t> : append_as<uint16_t>)
                                  : (is_signed ? append_as<int32_t> : append_as<uint32_t>);
    return append(attribute, as.width, count);
}

void append_corners(const wf_wire_compressed &primitive, const draco::Mesh &mesh) {
    auto *corner =
        static_cast<uint32_t *>(converter_extend(sizeof(uint32_t[3]) * mesh.num_faces()));
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex point : mesh.face(face))
            if ((*corner++ = point.value()) >= mesh.num_points())
                refuse(primitive, "has a corner at a vertex that does not exist");
}

void decode(const wf_wire_compressed &primitive, const wf_wire_attribute *wanted,
            const char *bytes) {
    draco::DecoderBuffer data;
    data.Init(bytes, primitive.size);
    const wf_wire_decoded declared = declared_size(data);
    converter_count(declared.vertex_count, declared.triangle_count);

    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&data);
    if (!decoded.ok())
        refuse(primitive, "is damaged or cut short (" + decoded.status().error_msg_string() + ")");
    const draco::PointCloud &points = *decoded.value();
    const auto *mesh = dynamic_cast<const draco::Mesh *>(&points);
    wf_wire_decoded size{points.num_points(), mesh ? mesh->num_faces() : 0};
    converter_append(&size, sizeof size);
    if (mesh)
        append_corners(primitive, *mesh);
    for (size_t i = 0; i < primitive.attribute_count; i++) {
        const draco::PointAttribute *attribute = points.GetAttributeByUniqueId(wanted[i].id);
        const std::string name = "attribute " + std::to_string(wanted[i].id);
        if (!attribute)
            refuse(primitive, "has no " + name);
        if (attribute->num_components() != wanted[i].width ||
            !append_values(*attribute, wanted[i], size.vertex_count))
            refuse(primitive, "has an " + name + " that does not fit its accessor");
    }
}

} // namespace

void convert(const wf_order *order, char *input) {
    for (const char *end = input + order->input_size; input < end;) {
        const auto *primitive = reinterpret_cast<const wf_wire_compressed *>(input);
        input += sizeof *primitive;
        const auto *wanted = reinterpret_cast<const wf_wire_attribute *>(input);
        input += sizeof *wanted * primitive->attribute_count;
        decode(*primitive, wanted, input);
        input += primitive->size + -primitive->size % WF_PROTOCOL_ALIGNMENT;
    }
    converter_finish();
}
