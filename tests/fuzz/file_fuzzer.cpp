#include "tests/fuzz/exercise/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    h5loupe::test::exerciseReader({data, size});
    return 0;
}
