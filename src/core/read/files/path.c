#include "core/read/files/path.h"

#include <stdlib.h>

wf_text wf_path_folder(wf_text path) {
    while (path.size && path.data[path.size - 1] != '/' && path.data[path.size - 1] != '\\')
        path.size--;
    return path;
}

wf_text wf_path_name(wf_text path) {
    size_t folder = wf_path_folder(path).size;
    return folder ? (wf_text){path.data + folder, path.size - folder} : path;
}

wf_text wf_path_stem(wf_text path) {
    wf_text name = wf_path_name(path);
    const char *dot = name.size ? memrchr(name.data, '.', name.size) : nullptr;
    return dot ? (wf_text){name.data, (size_t)(dot - name.data)} : name;
}

wf_text wf_path_extension(wf_text path) {
    wf_text name = wf_path_name(path);
    size_t skipped = wf_path_stem(path).size + 1;
    return skipped < name.size ? (wf_text){name.data + skipped, name.size - skipped} : (wf_text){};
}

static size_t append_unescaped(wf_text uri, char *room, size_t size) {
    for (size_t i = 0; i < uri.size && size < WF_LONGEST_PATH; i++) {
        char c = uri.data[i];
        if (c == '%' && i + 2 < uri.size) {
            char digits[3] = {uri.data[i + 1], uri.data[i + 2]};
            if (strspn(digits, "0123456789abcdefABCDEF") == 2) {
                c = (char)strtol(digits, nullptr, 16);
                i += 2;
            }
        }
        room[size++] = (char)(c == '\\' ? '/' : c);
    }
    return size;
}

wf_text wf_path_of_uri(wf_text uri, char *room) {
    return (wf_text){room, append_unescaped(uri, room, 0)};
}

wf_text wf_path_key(wf_text folder, wf_text path, char *room) {
    size_t end = append_unescaped(path, room, append_unescaped(folder, room, 0)), size = 0;
    for (size_t start = 0, stop; start < end; start = stop + 1) {
        for (stop = start; stop < end && room[stop] != '/';)
            stop++;
        wf_text step = {room + start, stop - start};
        if (wf_text_is(step, ".."))
            size = size ? wf_path_folder((wf_text){room, size - 1}).size : 0;
        else if (step.size && !wf_text_is(step, "."))
            for (size_t i = start; i <= stop && i < end; i++)
                room[size++] = wf_lower(room[i]);
    }
    return (wf_text){room, size};
}
