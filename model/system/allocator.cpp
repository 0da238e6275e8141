#include "model/system/allocator.h"

#include <malloc.h>
#include <memory>
#include <new>
#include <sys/mman.h>

namespace h5loupe::system
{
namespace
{

constexpr std::size_t largePageBytes = std::size_t{2} << 20;

} // namespace

void keepFreedMemory()
{
    ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

void keepHeapInLargePages()
{
    constexpr std::size_t heapBytes = std::size_t{60} << 20;
    constexpr int usualMostMappings = 65536;
    keepFreedMemory();
    ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
    // A block that the heap has once held stays part of it, and what is allocated next takes its place.
    ::mallopt(M_MMAP_MAX, 0);
    if (const std::unique_ptr<char[]> block{new (std::nothrow) char[heapBytes]})
        preferLargePages(block.get(), heapBytes);
    ::mallopt(M_MMAP_MAX, usualMostMappings);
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
