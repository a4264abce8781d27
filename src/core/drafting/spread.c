#include "core/drafting/spread.h"

/* Pool adjacent violators: a run that overlaps the one before it joins that, and the joined run
 * goes to the mean of its wishes. */
void wf_spread(wf_slot *slots, size_t count) {
    for (size_t last = 0; last < count; last++) {
        size_t first = last;
        double sum = slots[last].wish;
        while (first > 0 &&
               slots[first - 1].start + slots[first - 1].size > sum / (double)(last - first + 1)) {
            first--;
            sum += slots[first].wish - (double)(last - first) * slots[first].size;
        }
        double start = sum / (double)(last - first + 1);
        for (size_t i = first; i <= last; start += slots[i++].size)
            slots[i].start = start;
    }
}
