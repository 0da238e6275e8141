#include "tests/filter/chunk_case.h"

#include <cstdlib>

using namespace h5loupe;

/// A chunk unpacks to exactly its size or not at all, and verifying it says the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    test::ChunkCase tried({data, size});
    // Larger chunks reach no other code, and slow the search.
    tried.chunk.plainSize %= 1 << 18;
    // A new one has buffers of just the size needed, so that the sanitizer sees any step past them.
    const auto verdict = filter::Unpacker().verify(tried.pipeline, tried.chunk);
    filter::Unpacker unpacker;
    const auto bytes = unpacker.unpack(tried.pipeline, tried.chunk);
    if (bytes ? verdict || bytes->size() != tried.chunk.plainSize : verdict != bytes.error())
        std::abort();
    if (!bytes)
        toText(bytes.error());
    return 0;
}
