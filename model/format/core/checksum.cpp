#include "model/format/core/checksum.h"

#include <array>
#include <vector>

namespace h5loupe::format
{
namespace
{

constexpr std::size_t roundBytes = 12;

struct HashState {
    std::uint32_t a, b, c;

    HashState(std::size_t length, std::uint32_t seed)
        : a(0xdeadbeef + static_cast<std::uint32_t>(length) + seed), b(a), c(a)
    {
    }

    void add(const std::uint8_t* bytes)
    {
        a += static_cast<std::uint32_t>(littleEndian({bytes, 4}));
        b += static_cast<std::uint32_t>(littleEndian({bytes + 4, 4}));
        c += static_cast<std::uint32_t>(littleEndian({bytes + 8, 4}));
    }

    void round(const std::uint8_t* bytes)
    {
        const auto stir = [](std::uint32_t& target, std::uint32_t& source, std::uint32_t other, int bits) {
            target = (target - source) ^ std::rotl(source, bits);
            source += other;
        };
        add(bytes);
        stir(a, c, b, 4);
        stir(b, a, c, 6);
        stir(c, b, a, 8);
        stir(a, c, b, 16);
        stir(b, a, c, 19);
        stir(c, b, a, 4);
    }

    std::uint32_t finish(Bytes rest) const
    {
        HashState state = *this;
        if (rest.empty())
            return c;
        for (; rest.size() > roundBytes; rest = rest.subspan(roundBytes))
            state.round(rest.data());
        std::array<std::uint8_t, roundBytes> last{};
        std::memcpy(last.data(), rest.data(), rest.size());
        state.add(last.data());

        const auto fold = [](std::uint32_t& target, std::uint32_t source, int bits) {
            target = (target ^ source) - std::rotl(source, bits);
        };
        fold(state.c, state.b, 14);
        fold(state.a, state.c, 11);
        fold(state.b, state.a, 25);
        fold(state.c, state.b, 16);
        fold(state.a, state.c, 4);
        fold(state.b, state.a, 14);
        fold(state.c, state.b, 24);
        return state.c;
    }
};

enum class Changes : std::uint8_t { Bits, OtherBytes };

std::optional<ByteChange> tryChanges(Bytes bytes, std::uint32_t checksum, Changes changes, std::uint64_t& budget)
{
    std::vector<std::uint8_t> trial(bytes.begin(), bytes.end());
    HashState before(trial.size(), 0);
    for (std::size_t offset = 0; offset < trial.size(); ++offset) {
        const std::size_t roundStart = offset - offset % roundBytes;
        if (offset == roundStart && offset > 0)
            before.round(&trial[offset - roundBytes]);
        for (unsigned flips = 1; flips < 256; flips = changes == Changes::Bits ? flips * 2 : flips + 1) {
            if (changes == Changes::OtherBytes && std::has_single_bit(flips))
                continue;
            budget -= std::min<std::uint64_t>(budget, trial.size() - roundStart);
            trial[offset] = static_cast<std::uint8_t>(bytes[offset] ^ flips);
            if (before.finish(Bytes(trial).subspan(roundStart)) == checksum)
                return ByteChange{offset, trial[offset]};
        }
        trial[offset] = bytes[offset];
    }
    return std::nullopt;
}

} // namespace

std::uint32_t lookup3(Bytes bytes, std::uint32_t seed)
{
    return HashState(bytes.size(), seed).finish(bytes);
}

ChangeSearch findChangedByte(Bytes bytes, std::uint32_t checksum, std::uint64_t& budget)
{
    if (bytes.size() > ChangeSearch::longestForBits)
        return {.skip = RepairSkip::TooLong};
    const std::uint64_t costOfPass = bytes.size() * (bytes.size() / 2 + roundBytes);
    if (8 * costOfPass > budget)
        return {.skip = RepairSkip::BudgetSpent};
    if (const auto change = tryChanges(bytes, checksum, Changes::Bits, budget);
        change || bytes.size() > ChangeSearch::longestForBytes)
        return {change};
    // Whole bytes cost 31 times as much as bits, and must leave those their half.
    if (247 * costOfPass + ChangeSearch::fullBudget / 2 > budget)
        return {.skip = RepairSkip::BudgetSpent};
    return {tryChanges(bytes, checksum, Changes::OtherBytes, budget)};
}

} // namespace h5loupe::format
