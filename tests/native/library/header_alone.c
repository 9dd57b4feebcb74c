/* Compiled as strict C99 and as C++, with nothing included before the header. */
#include "../../../native/include/cilica.h"

typedef char enums_have_32_bits[sizeof(cilica_status) == 4 && sizeof(cilica_type) == 4 ? 1 : -1];
typedef char arguments_have_one_size_everywhere[sizeof(cilica_argument) == 64 ? 1 : -1];
