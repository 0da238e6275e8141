#pragma once

#include "model/format/core/address.h"

#include <utility>
#include <vector>

namespace h5loupe::index
{

/// A set of defined addresses, with no allocation for each.
class AddressSet
{
public:
    /// False if it was there already.
    bool insert(format::Address address)
    {
        reserve(m_count + 1);
        format::Address& slot = m_slots[slotOf(address)];
        const bool isNew = !slot.isDefined();
        slot = address;
        m_count += isNew ? 1 : 0;
        return isNew;
    }

    bool contains(format::Address address) const { return !m_slots.empty() && m_slots[slotOf(address)].isDefined(); }
    std::size_t size() const { return m_count; }

    void reserve(std::size_t count)
    {
        if (count + count / 2 < m_slots.size())
            return;
        const std::size_t slots = std::bit_ceil(count + count / 2 + 8);
        for (const format::Address old : std::exchange(m_slots, std::vector<format::Address>(slots))) {
            if (old.isDefined())
                m_slots[slotOf(old)] = old;
        }
    }

private:
    std::size_t slotOf(format::Address address) const
    {
        constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
        std::size_t slot = address.value * goldenRatio >> (64 - format::floorLog2(m_slots.size()));
        while (m_slots[slot].isDefined() && m_slots[slot] != address)
            slot = (slot + 1) & (m_slots.size() - 1);
        return slot;
    }

    std::vector<format::Address> m_slots;
    std::size_t m_count = 0;
};

} // namespace h5loupe::index
