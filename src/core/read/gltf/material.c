#include "core/read/gltf/material.h"

/* sRGB's curve is linear = base^2.4, and so linear^5 = base^12. Comparing those needs no pow(),
 * whose last bit differs between processors. */
static bool reaches(double linear, double encoded) {
    if (encoded <= 0.04045)
        return linear >= encoded / 12.92;
    double base = (encoded + 0.055) / 1.055, cube = base * base * base, square = linear * linear;
    return square * square * linear >= cube * cube * cube * cube;
}

static uint8_t srgb_of(double linear) {
    unsigned level = 0;
    for (unsigned step = 128; step; step /= 2)
        level += reaches(linear, (level + step - 0.5) / 255) ? step : 0;
    return (uint8_t)level;
}

wf_rgba wf_gltf_colour(const wf_gltf *gltf, const cJSON *primitive) {
    double index = cJSON_GetNumberValue(wf_gltf_member(primitive, "material"));
    if (!(index >= 0 && index < (double)gltf->lists[WF_GLTF_MATERIALS].count))
        return (wf_rgba){};
    const cJSON *material = gltf->lists[WF_GLTF_MATERIALS].items[(size_t)index].json;
    const cJSON *factor =
        wf_gltf_member(wf_gltf_member(material, "pbrMetallicRoughness"), "baseColorFactor");
    if (!factor)
        factor = wf_gltf_member(wf_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"),
                                "diffuseFactor");
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++) {
        const cJSON *component = cJSON_GetArrayItem(factor, i);
        if (!cJSON_IsNumber(component))
            return (wf_rgba){};
        rgb[i] = srgb_of(component->valuedouble);
    }
    return (wf_rgba){rgb[0], rgb[1], rgb[2], 255};
}
