#pragma once

#include "model/rescue/inventory.h"
#include "model/rescue/salvager.h"

namespace h5loupe::rescue
{

/// A broken file as a rescue saves it. What is lost reads as absent, empty or null, and never throws.
class RescuedContent : public Salvager
{
public:
    RescuedContent(const File& file, Inventory& inventory, const content::Workroom& room)
        : Salvager(file, room.stop), m_inventory(inventory), m_room(room)
    {
    }

    Address root() const override { return m_inventory.entries().front().address; }
    content::Object read(Address object) override;
    Sequence sequenceOf(const format::Datatype& type, Bytes element) override;
    Reference referenceOf(const format::Datatype& type, Bytes element) override;
    bool leaveOut(Address object, const std::string* attribute, std::string_view reason) override;

    /// Notes as lost whatever holds a pointer that leads nowhere. Call it again once objects were left out.
    void loseDeadPointers();

private:
    const Entry* keptAt(Address object) const;
    content::Object objectOf(const Entry& entry);
    bool leadsSomewhere(const Reference& reference);
    void refuse(Entry& entry, std::string_view reason);
    /// Does nothing unless the target of some reference was refused since the entry's last check.
    void checkPointers(Entry& entry);

    Inventory& m_inventory;
    const content::Workroom& m_room;
    /// Each refusal of an object that others refer to starts another.
    std::uint32_t m_pointerRound = 1;
};

} // namespace h5loupe::rescue
