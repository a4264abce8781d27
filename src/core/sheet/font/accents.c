#include "core/sheet/font/accents.h"

#include "core/base/vector.h"

#include <uchar.h>

static const struct {
    uint32_t accent;
    const char32_t *with, *without;
} accented[] = {
    {0x300, U"ÀÈÌÒÙàèìòùǛǜǸǹḔḕṐṑẀẁẦầẰằỀềỒồỜờỪừỲỳ", U"AEIOUaeiouÜüNnĒēŌōWwÂâĂăÊêÔôƠơƯưYy"},
    {0x301, U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿΆΈΉΊΌΎΏΐάέήίΰόύώḈḉḖḗḮḯḰḱḾḿṌṍṒṓṔṕṸṹẂẃẤấẮắẾếỐốỚớỨứ",
     U"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØøΑΕΗΙΟΥΩϊαεηιϋουωÇçĒēÏïKkMmÕõŌōPpŨũWwÂâĂăÊêÔôƠơƯư"},
    {0x302, U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẐẑẬậỆệỘộ", U"AEIOUaeiouCcGgHhJjSsWwYyZzẠạẸẹỌọ"},
    {0x303, U"ÃÑÕãñõĨĩŨũṼṽẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ", U"ANOanoIiUuVvÂâĂăEeÊêÔôƠơƯưYy"},
    {0x304, U"ĀāĒēĪīŌōŪūǕǖǞǟǠǡǢǣǬǭȪȫȬȭȰȱȲȳḠḡḸḹṜṝ", U"AaEeIiOoUuÜüÄäȦȧÆæǪǫÖöÕõȮȯYyGgḶḷṚṛ"},
    {0x306, U"ĂăĔĕĞğĬĭŎŏŬŭḜḝẶặ", U"AaEeGgIiOoUuȨȩẠạ"},
    {0x307, U"ĊċĖėĠġİŻżȦȧȮȯḂḃḊḋḞḟḢḣṀṁṄṅṖṗṘṙṠṡṤṥṦṧṨṩṪṫẆẇẊẋẎẏẛ",
     U"CcEeGgIZzAaOoBbDdFfHhMmNnPpRrSsŚśŠšṢṣTtWwXxYyſ"},
    {0x308, U"ÄËÏÖÜäëïöüÿŸΪΫϊϋḦḧṎṏṺṻẄẅẌẍẗ", U"AEIOUaeiouyYΙΥιυHhÕõŪūWwXxt"},
    {0x309, U"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ", U"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy"},
    {0x30A, U"ÅåŮůẘẙ", U"AaUuwy"},
    {0x30B, U"ŐőŰű", U"OoUu"},
    {0x30C, U"ČčĎďĚěĽľŇňŘřŠšŤťŽžǍǎǏǐǑǒǓǔǙǚǦǧǨǩǰȞȟ", U"CcDdEeLlNnRrSsTtZzAaIiOoUuÜüGgKkjHh"},
    {0x31B, U"ƠơƯư", U"OoUu"},
    {0x323, U"ḄḅḌḍḤḥḲḳḶḷṂṃṆṇṚṛṢṣṬṭṾṿẈẉẒẓẠạẸẹỊịỌọỢợỤụỰựỴỵ",
     U"BbDdHhKkLlMmNnRrSsTtVvWwZzAaEeIiOoƠơUuƯưYy"},
    {0x326, U"ȘșȚț", U"SsTt"},
    {0x327, U"ÇçĢģĶķĻļŅņŖŗŞşŢţȨȩḐḑḨḩ", U"CcGgKkLlNnRrSsTtEeDdHh"},
    {0x328, U"ĄąĘęĮįŲųǪǫ", U"AaEeIiUuOo"},
    {0x331, U"ḆḇḎḏḴḵḺḻṈṉṞṟṮṯẔẕẖ", U"BbDdKkLlNnRrTtZzh"},
};

static const char32_t *find(const char32_t *letters, uint32_t letter) {
    while (*letters && *letters != letter)
        letters++;
    return *letters ? letters : nullptr;
}

uint32_t wf_compose(uint32_t letter, uint32_t accent) {
    for (size_t i = 0; i < WF_COUNT_OF(accented); i++) {
        const char32_t *found =
            accented[i].accent == accent ? find(accented[i].without, letter) : nullptr;
        if (found)
            return accented[i].with[found - accented[i].without];
    }
    return 0;
}

uint32_t wf_decompose(uint32_t *letter) {
    for (size_t i = 0; i < WF_COUNT_OF(accented); i++) {
        const char32_t *found = find(accented[i].with, *letter);
        if (found) {
            *letter = accented[i].without[found - accented[i].with];
            return accented[i].accent;
        }
    }
    return 0;
}
