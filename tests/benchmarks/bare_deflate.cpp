// bare_deflate FILE CHUNK_BYTES PLACES: the least that verifying gzip chunks could cost. It reads each "offset size"
// in PLACES from the file and inflates it, on all cores.

#include "model/system/input_file.h"

#include <libdeflate.h>

#include <atomic>
#include <fstream>
#include <thread>
#include <vector>

int main(int argc, char** argv)
{
    const auto file = h5loupe::system::InputFile::open(argc == 4 ? argv[1] : "");
    if (!file)
        return 2;
    std::vector<std::pair<std::uint64_t, std::size_t>> places;
    std::ifstream list(argv[3]);
    for (std::pair<std::uint64_t, std::size_t> place; list >> place.first >> place.second;)
        places.push_back(place);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> whole = 0;
    const auto work = [&] {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        std::vector<std::uint8_t> packed;
        std::vector<std::uint8_t> plain(std::strtoull(argv[2], nullptr, 10));
        for (std::size_t chunk = next++; chunk < places.size(); chunk = next++) {
            packed.resize(places[chunk].second);
            if (file->readAt(places[chunk].first, packed) == packed.size() &&
                libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), plain.data(), plain.size(),
                                           nullptr) == LIBDEFLATE_SUCCESS)
                ++whole;
        }
    };
    {
        std::vector<std::jthread> threads(std::thread::hardware_concurrency());
        for (std::jthread& thread : threads)
            thread = std::jthread(work);
    }
    return !places.empty() && whole == places.size() ? 0 : 1;
}
