#include "model/format/core/phrase.h"

namespace h5loupe::format
{

Phrase& Phrase::operator+=(const Phrase& more)
{
    for (const auto& [place, address] : more.m_addresses)
        m_addresses.emplace_back(m_words.size() + place, address);
    m_words += more.m_words;
    return *this;
}

std::string Phrase::text() const
{
    return text([](Address address) { return toText(address); });
}

std::string Phrase::text(const SpellAddress& spell) const
{
    std::string text;
    std::size_t done = 0;
    for (const auto& [place, address] : m_addresses) {
        text.append(m_words, done, place - done).append(spell(address));
        done = place;
    }
    return text.append(m_words, done);
}

Phrase Phrase::fillGaps(std::string_view words, std::span<const Phrase> fillers)
{
    Phrase whole;
    for (const Phrase& filler : fillers) {
        const std::size_t place = words.find(gap);
        whole.m_words += words.substr(0, place);
        whole += filler;
        words.remove_prefix(place + 1);
    }
    whole.m_words += words;
    return whole;
}

} // namespace h5loupe::format
