#pragma once

#include <algorithm>
#include <cstddef>

namespace h5loupe::system
{

/// Keeps freed memory for reuse, where giving it back would only have it faulted in again. For short-lived processes.
void keepFreedMemory();
/// The same, and the first tens of megabytes come in large pages. For a process that makes one scan.
void keepHeapInLargePages();

/// Gives back what has been freed, before the memory in use peaks.
void returnFreedMemory();

/// Asks for memory that is about to be filled to come in large pages, which take a 512th of the faults.
void preferLargePages(void* start, std::size_t bytes);

/// Makes room for `count` more items in a vector or string that may grow to many megabytes.
template <typename Items>
void reserveMore(Items& items, std::size_t count)
{
    const std::size_t needed = items.size() + count;
    if (needed <= items.capacity()) [[likely]]
        return;
    // Room that is never filled costs nothing, and each move touches fresh pages.
    constexpr std::size_t itemBytes = sizeof(typename Items::value_type);
    constexpr std::size_t ampleBytes = std::size_t{64} << 20;
    Items larger;
    larger.reserve(
        std::max({needed + needed / 16, 2 * items.size(), std::min(8 * items.size(), ampleBytes / itemBytes)}));
    preferLargePages(larger.data(), larger.capacity() * itemBytes);
    larger.insert(larger.end(), items.begin(), items.end());
    items.swap(larger);
}

} // namespace h5loupe::system
