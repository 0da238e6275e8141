#include "model/system/allocator.h"

#include <malloc.h>
#include <memory>
#include <sys/mman.h>

namespace h5loupe::system
{
namespace
{

constexpr std::size_t largePageBytes = std::size_t{2} << 20;

} // namespace

void keepFreedMemory()
{
    constexpr int keptBytes = 32 << 20;
    ::mallopt(M_TRIM_THRESHOLD, keptBytes);
    // A block that the heap has once held stays part of it, so what is allocated next lies in large pages too.
    ::mallopt(M_MMAP_THRESHOLD, keptBytes);
    constexpr std::size_t firstBytes = std::size_t{24} << 20;
    preferLargePages(std::make_unique_for_overwrite<char[]>(firstBytes).get(), firstBytes);
    ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
}

void returnFreedMemory()
{
    ::malloc_trim(0);
}

void preferLargePages(void* start, std::size_t bytes)
{
    if (std::align(largePageBytes, largePageBytes, start, bytes))
        ::madvise(start, bytes - bytes % largePageBytes, MADV_HUGEPAGE);
}

} // namespace h5loupe::system
