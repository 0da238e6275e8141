#pragma once

#include "model/rescue/inventory.h"
#include "model/rescue/salvager.h"

namespace h5loupe::rescue
{

/// The strings, sequences and references of an object that lead nowhere.
struct DeadPointers {
    std::vector<std::string> attributes;
    std::vector<values::Interval> elements;
    bool isFillValue = false;
};

/// False where a filter or the size of its chunks is beyond us.
bool canRead(const content::Array& array);

/// Says whether a reference that is not null leads anywhere.
using JudgeReference = std::function<bool(const content::Content::Reference&)>;

/// Follows each pointer in the object's attributes and in the chunks that it lists.
DeadPointers findDeadPointers(Salvager& salvager, const content::Object& object, const JudgeReference& judge,
                              const content::Workroom& room);

} // namespace h5loupe::rescue
