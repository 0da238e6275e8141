#pragma once

#include <malloc.h>

namespace h5loupe::system
{

/// Keeps freed memory for reuse, where giving it back would only have it faulted in again. For short-lived processes.
inline void keepFreedMemory()
{
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

} // namespace h5loupe::system
