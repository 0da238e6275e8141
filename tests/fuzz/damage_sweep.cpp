// damage_sweep FIRST_SEED COUNT FILE...
// Damages copies of sound files, in the ways that disks, copies and crashes do, and exercises the reader on each.

#include "model/diagnosis/check.h"
#include "model/format/file/open_file.h"
#include "model/system/input_file.h"
#include "tests/fuzz/exercise/exercise.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sys/resource.h>

using namespace h5loupe;

namespace
{

struct Original {
    std::string path;
    std::string bytes;
    /// Damage among the values would test nothing.
    std::vector<format::ByteRange> metadata;
};

Original load(const std::string& path)
{
    Original original{path, system::readWholeFile(path, 1 << 30).value()};
    const auto file = format::openFile(path).value();
    const diagnosis::CheckedScan scan = *diagnosis::checkFile(*file);
    for (const scan::Extent& extent : scan.extents) {
        if (extent.kind <= format::StructureKind::GlobalHeap)
            original.metadata.push_back({extent.bytes.start + file->userBlockBytes(), extent.bytes.size});
    }
    return original;
}

std::string damaged(const Original& original, std::mt19937_64& random)
{
    std::string bytes = original.bytes;
    const auto place = [&] {
        const format::ByteRange range = original.metadata[random() % original.metadata.size()];
        return range.start.value + random() % std::min<std::uint64_t>(range.size, random() % 2 == 0 ? 96 : 4096);
    };
    const std::size_t start = place();
    const auto stretch =
        std::span(bytes).subspan(start, std::min<std::size_t>(bytes.size() - start, 1 << random() % 13));
    switch (random() % 8) {
    case 0:
        bytes.resize(start);
        break;
    case 1:
        std::ranges::fill(std::span(bytes).subspan(start), 0);
        break;
    case 2:
        std::ranges::fill(stretch, random() % 2 == 0 ? '\0' : '\xff');
        break;
    case 3:
        std::ranges::generate(stretch, [&] { return static_cast<char>(random()); });
        break;
    case 4:
        original.bytes.copy(stretch.data(), stretch.size(), place());
        break;
    case 5:
        for (int count = 0; count < 10; ++count)
            bytes[place()] = static_cast<char>(random());
        break;
    default:
        bytes[start] = static_cast<char>(bytes[start] ^ 1 << random() % 8);
    }
    return bytes;
}

int sweep(std::uint64_t firstSeed, std::uint64_t count, const std::vector<Original>& originals)
{
    std::pair<double, std::uint64_t> slowest;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
        const Original& original = originals[seed % originals.size()];
        std::mt19937_64 random(seed);
        if (std::getenv("H5LOUPE_SWEEP_VERBOSE"))
            fmt::print(stderr, "seed {}: {}\n", seed, original.path);
        const std::string bytes = damaged(original, random);
        const auto start = std::chrono::steady_clock::now();
        test::exerciseReader(format::asBytes(bytes));
        slowest =
            std::max(slowest, {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), seed});
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} damaged copies of {} files. Slowest: {:.2f} s (seed {}). Peak memory: {} MiB.\n", count,
               originals.size(), slowest.first, slowest.second, usage.ru_maxrss / 1024);
    return 0;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        std::vector<Original> originals;
        for (std::size_t index = 2; index < std::max<std::size_t>(arguments.size(), 3); ++index)
            originals.push_back(load(arguments.at(index)));
        return sweep(std::stoull(arguments[0]), std::stoull(arguments[1]), originals);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Usage: damage_sweep FIRST_SEED COUNT FILE... (%s)\n", error.what());
        return 2;
    }
}
