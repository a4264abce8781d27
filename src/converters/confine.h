/* Gives up everything that converting does not need. */
#ifndef WF_CONVERTERS_CONFINE_H
#define WF_CONVERTERS_CONFINE_H

/* Afterwards the process can compute, use its standard input, and exit. It dies with its parent. */
bool confine();

#endif
