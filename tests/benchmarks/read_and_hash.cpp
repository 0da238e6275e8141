// read_and_hash FILE: the least that checking every byte of a file could cost, to measure the scan against.

#include "model/format/core/checksum.h"
#include "model/system/input_file.h"

#include <cstdio>
#include <vector>

int main(int argc, char** argv)
{
    using namespace h5loupe;
    const auto file = system::InputFile::open(argc == 2 ? argv[1] : "");
    if (!file)
        return 2;
    std::vector<std::uint8_t> buffer(std::size_t{256} * 1024);
    std::uint32_t hash = 0;
    for (std::uint64_t offset = 0, size = file->stamp().size; offset < size; offset += buffer.size())
        hash = format::lookup3({buffer.data(), file->readAt(offset, buffer).value_or(0)}, hash);
    std::printf("%08x\n", hash);
}
