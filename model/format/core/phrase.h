#pragma once

#include "model/format/core/address.h"

#include <fmt/format.h>

#include <functional>
#include <vector>

namespace h5loupe::format
{

/// Printable words whose addresses stay numbers, so that whoever shows them chooses hex or decimal.
class Phrase
{
public:
    using SpellAddress = std::function<std::string(Address)>;

    Phrase() = default;
    Phrase(std::string words) : m_words(std::move(words)) {}
    Phrase(const char* words) : m_words(words) {}
    explicit Phrase(Address address) : m_addresses{{0, address}} {}

    bool empty() const { return m_words.empty() && m_addresses.empty(); }
    Phrase& operator+=(const Phrase& more);
    friend Phrase operator+(Phrase first, const Phrase& second) { return first += second; }

    /// With the addresses in hex.
    std::string text() const;
    std::string text(const SpellAddress& spell) const;

    /// Stands for a nested phrase while fmt does its work. It is not printable, so no other argument holds it.
    static constexpr char gap = '\x1f';
    static Phrase fillGaps(std::string_view words, std::span<const Phrase> fillers);

private:
    std::string m_words;
    /// Each with its place in m_words.
    std::vector<std::pair<std::size_t, Address>> m_addresses;
};

inline Phrase toPhrase(Address address)
{
    return Phrase(address);
}

inline Phrase toPhrase(const std::same_as<Phrase> auto& whole)
{
    return whole;
}

template <typename T>
concept HoldsAddresses = requires(const T& value) { toPhrase(value); };

/// Like fmt::format, but an Address, a Phrase, or whatever else has a toPhrase(), keeps its addresses.
template <typename... Arguments>
Phrase phrase(fmt::format_string<const std::conditional_t<HoldsAddresses<Arguments>, char, Arguments>&...> pattern,
              const Arguments&... arguments)
{
    std::vector<Phrase> fillers;
    const auto collect = [&]<typename T>(const T& argument) {
        if constexpr (HoldsAddresses<T>)
            fillers.push_back(toPhrase(argument));
    };
    const auto standIn = []<typename T>(const T& argument) -> const auto& {
        if constexpr (HoldsAddresses<T>)
            return Phrase::gap;
        else
            return argument;
    };
    (collect(arguments), ...);
    return Phrase::fillGaps(fmt::format(pattern, standIn(arguments)...), fillers);
}

} // namespace h5loupe::format
