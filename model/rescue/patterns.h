#pragma once

#include "model/diagnosis/remedy.h"
#include "model/rescue/inventory.h"
#include "model/rescue/salvager.h"
#include "model/search/pattern.h"

namespace h5loupe::rescue
{

/// The kinds of chunk to look for, the likeliest first.
class Patterns
{
public:
    /// Those that the user states, and those of the like file.
    static Result<Patterns> wishedBy(const diagnosis::Rescue& wishes, const std::stop_token& stop);

    /// Those of the file's own datasets.
    void addOwn(const Scene& scene, Salvager& salvager, Inventory& inventory);
    std::span<const search::Pattern> all() const { return m_patterns; }
    /// Then nothing says whether its bytes were shuffled.
    bool isStatedByHand(std::size_t pattern) const { return pattern < m_stated; }
    /// Plain chunks have only their length to go by, so they are sought only where some are missing or wished for.
    bool mayBeCutByLength(std::size_t pattern) const { return m_isMissed[pattern]; }

private:
    void add(const content::Object& dataset, const std::function<std::string()>& origin, bool isMissed);

    std::vector<search::Pattern> m_patterns;
    std::vector<bool> m_isMissed;
    std::size_t m_stated = 0;
};

} // namespace h5loupe::rescue
