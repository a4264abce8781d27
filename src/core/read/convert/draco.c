/* The library's side of Draco: asks the converter for glTF primitives, and checks what it gives. */
#include "core/read/convert/answer.h"
#include "core/read/convert/child.h"

static const wf_converter draco = {"wireframe-draco", "Draco",
                                   "`make` builds it, and it belongs beside the wireframe program"};

static bool ask_for(wf_context *context, const wf_draco_primitive *primitive, wf_buffer *input) {
    static const char kinds[] = {[WF_INT8] = 'i',    [WF_UINT8] = 'u', [WF_INT16] = 'i',
                                 [WF_UINT16] = 'u',  [WF_INT32] = 'i', [WF_UINT32] = 'u',
                                 [WF_FLOAT32] = 'f', [WF_INT64] = 'i', [WF_UINT64] = 'u',
                                 [WF_FLOAT64] = 'f'};
    static const char padding[WF_PROTOCOL_ALIGNMENT];
    wf_text bytes = primitive->compressed;
    wf_wire_compressed head = {bytes.size, primitive->attribute_count, primitive->mesh};
    if (!WF_APPEND(context, input, &head, sizeof head))
        return false;
    for (size_t i = 0; i < primitive->attribute_count; i++) {
        const wf_draco_attribute *each = &primitive->attributes[i];
        wf_wire_attribute wanted = {each->id, each->width, (uint32_t)wf_scalar_size(each->type),
                                    (uint32_t)kinds[each->type]};
        if (!WF_APPEND(context, input, &wanted, sizeof wanted))
            return false;
    }
    return WF_APPEND(context, input, bytes.data, bytes.size) &&
           WF_APPEND(context, input, padding, wf_padding_after(bytes.size)) &&
           wf_poll(context, 1 + bytes.size / 64);
}

static bool take_primitive(wf_bytes *rest, wf_draco_primitive *primitive) {
    const wf_wire_decoded *head = wf_answer_take(rest, 1, sizeof *head);
    if (!head)
        return false;
    primitive->vertex_count = head->vertex_count;
    primitive->triangle_count = head->triangle_count;
    primitive->corners =
        wf_answer_take_indices(rest, 3 * primitive->triangle_count, head->vertex_count);
    for (size_t i = 0; i < primitive->attribute_count; i++) {
        wf_draco_attribute *each = &primitive->attributes[i];
        each->values =
            wf_answer_take(rest, head->vertex_count, each->width * wf_scalar_size(each->type));
        if (!each->values)
            return false;
    }
    return primitive->corners;
}

bool wf_read_draco_answer(wf_context *context, wf_bytes answer, wf_draco_primitive *primitives,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!take_primitive(&answer, &primitives[i]))
            return wf_fail_garbled(context, draco.format);
        if (!wf_poll(context, 1 + primitives[i].triangle_count))
            return false;
    }
    return answer.size == 0 || wf_fail_garbled(context, draco.format);
}

bool wf_decode_draco(wf_context *context, wf_draco_primitive *primitives, size_t count) {
    if (count == 0)
        return true;
    wf_buffer input = {};
    for (size_t i = 0; i < count; i++)
        if (!ask_for(context, &primitives[i], &input))
            return false;
    wf_bytes answer = wf_convert(context, &draco, (wf_bytes){input.items, input.count});
    WF_LIST_FREE(context, &input);
    return answer.data && wf_read_draco_answer(context, answer, primitives, count);
}
